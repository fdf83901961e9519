format: 1
title: Map reading
shuffle: true
questions:
  - id: arrow
    text: North is at the top. Which way does the arrow point?
    image: arrow.png
    alt: An arrow that points to the right
    topic: Compass
    choices: {A: North, B: East, C: West, D: None of the above}
    answer: B
  - id: opposite
    text: Which direction is opposite north?
    topic: Compass
    accept: [south, due south]
  - id: turn
    text: You face west and turn 90° clockwise. Which way do you face?
    topic: Compass
    choices: {A: North, B: South, C: East}
    answer: A
  - id: cardinal
    text: Which are cardinal directions?
    topic: Compass
    choices: {A: East, B: North-west, C: South, D: Uphill}
    answer: [A, C]
  - id: distance
    text: At 1:50,000, how many kilometres are 7 cm on the map?
    points: 2
    number: 3.5
    tolerance: 0.05
    explanation: Each centimetre is half a kilometre.
  - id: contour
    text: What is a line that joins points of equal height called?
    accept: [contour, contour line]
  - id: steep
    text: Lines of equal height lie closer together on steeper ground.
    choices: {A: "True", B: "False"}
    answer: A
  - id: return
    text: You walked out on a bearing of 40°. Which bearing, in degrees, leads back?
    number: 220
  - id: grid
    text: Which comes first in a grid reference?
    shuffle: false
    choices: {A: The easting, B: The northing}
    answer: A
