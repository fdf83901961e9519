<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category"><category><text>$course$/top/Knots</text></category></question>
  <question type="multichoice">
    <name><text>k1</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Which knot is this?</p><img src="@@PLUGINFILE@@/a%20bowline.png" alt="A loop">]]></text>
      <file name="a bowline.png" path="/" encoding="base64">iVBORw0KGgo=</file>
    </questiontext>
    <generalfeedback format="html"><text>See chapter 2.</text></generalfeedback>
    <defaultgrade>1.5000000</defaultgrade>
    <single>true</single>
    <shuffleanswers>false</shuffleanswers>
    <answer fraction="50"><text>Noose</text></answer>
    <answer fraction="100"><text>Bowline</text><feedback><text>Yes.</text></feedback></answer>
  </question>
  <question type="multichoice">
    <name><text>k2</text></name>
    <idnumber>007</idnumber>
    <questiontext><text>Which are hitches?</text></questiontext>
    <defaultgrade>0.5</defaultgrade>
    <single>false</single>
    <answer fraction="50"><text>Clove</text></answer>
    <answer fraction="-100"><text>Bowline</text></answer>
    <answer fraction="50"><text>Rolling</text></answer>
  </question>
  <question type="truefalse">
    <questiontext><text>Nylon floats at 20 °C.</text></questiontext>
    <answer fraction="100"><text>false</text></answer>
    <answer fraction="0"><text>true</text></answer>
  </question>
  <question type="description"><questiontext><text>Now for rope.</text></questiontext></question>
  <question type="numerical">
    <questiontext><text>How many strands?</text></questiontext>
    <answer fraction="100"><text>3</text><tolerance>0.5</tolerance></answer>
    <answer fraction="0"><text>*</text></answer>
  </question>
  <question type="shortanswer">
    <questiontext><text>Which part takes the load?</text></questiontext>
    <answer fraction="100"><text>standing</text></answer>
  </question>
</quiz>
