# Written by `cat-sdp fit` from the answers of 200 simulated candidates.
# A question's log-odds of a right answer are its intercept plus, for each parent, its slope
# times that parent's level. A node without `levels` runs evenly from -1 to 1.
# The ability's levels and prior centre on the borderline, so fit again if the pass rule changes.
# A contrast sets some questions against others; neither of its states is the better one.
format: 1
name: Map reading
decision:
  pass_mark: 60%
exam:
  min_questions: 4
  trial: [grid]
nodes:
  Ability:
    states: [level1, level2, level3, level4, level5, level6, level7, level8, level9]
    levels: [-3.28, -2.28, -1.34, -0.59, 0.01, 0.61, 1.36, 2.3, 3.3]
    prior: [0.001558, 0.02302, 0.1434, 0.2147, 0.237121, 0.2295, 0.1259, 0.02297, 0.001831]
  Contrast1:
    states: [minus, plus]
    parents: [Ability]
    table:
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
  Contrast2:
    states: [minus, plus]
    parents: [Ability]
    table:
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
    - [0.5, 0.5]
  Contrast3:
    states: [minus, plus]
    parents: [Ability]
    table:
    - [0.4999, 0.5001]
    - [0.4981, 0.5019]
    - [0.5008, 0.4992]
    - [0.4953, 0.5047]
    - [0.4614, 0.5386]
    - [0.489, 0.511]
    - [0.5281, 0.4719]
    - [0.5091, 0.4909]
    - [0.5003, 0.4997]
questions:
  arrow: {parents: [Ability, Contrast1, Contrast2, Contrast3], intercept: 0.954, slopes: [1.434, 0.0, -0.001, 0.365],
    topic: Compass}
  opposite: {parents: [Ability, Contrast1, Contrast2, Contrast3], intercept: 0.674, slopes: [1.518, 0.0, -0.001,
      0.405], topic: Compass}
  turn: {parents: [Ability, Contrast1, Contrast2, Contrast3], intercept: 0.719, slopes: [1.336, 0.0, -0.001, 0.826],
    topic: Compass}
  cardinal: {parents: [Ability, Contrast1, Contrast2, Contrast3], intercept: 0.431, slopes: [1.426, 0.0, 0.0, 0.335],
    topic: Compass}
  distance: {parents: [Ability, Contrast1, Contrast2, Contrast3], intercept: 0.338, slopes: [1.589, 0.0, 0.001,
      -0.746], points: 2}
  contour: {parents: [Ability, Contrast1, Contrast2, Contrast3], intercept: 0.773, slopes: [1.375, 0.0, 0.001, -0.663]}
  steep: {parents: [Ability, Contrast1, Contrast2, Contrast3], intercept: 1.321, slopes: [1.459, 0.0, 0.001, -0.665]}
  return: {parents: [Ability, Contrast1, Contrast2, Contrast3], intercept: -0.867, slopes: [1.654, 0.0, 0.0, 0.015]}
