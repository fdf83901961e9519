# A made-up exam that uses each way of writing a question, and the examiner's controls.
format: 1
name: Map reading
decision: {node: Navigator, pass_states: [ready], threshold: 0.8}
exam:
  sdp_threshold: 0.95
  min_questions: 4
  max_questions: 7
  seed: 3
  time_limit_minutes: 60
  required: [arrow]
  min_per_skill: {Scale: 1}
  min_per_topic: {Compass: 2}
  never_together: [[opposite, turn]]
  choose_among: 2
  trial: [grid]
nodes:
  Navigator: {states: [not_ready, ready], prior: [0.45, 0.55]}
  Bearings:
    states: [weak, strong]
    parents: [Navigator]
    table: [[0.85, 0.15], [0.1, 0.9]]
  Scale:
    states: [weak, fair, strong]
    parents: [Navigator]
    table: [[0.6, 0.3, 0.1], [0.05, 0.3, 0.65]]
questions:
  arrow: {parents: [Bearings], correct: [0.4, 0.93], topic: Compass}
  opposite: {parents: [Bearings], correct: [0.3, 0.9], topic: Compass}
  turn: {parents: [Bearings], correct: [0.25, 0.82], topic: Compass}
  cardinal: {parents: [Bearings], correct: [0.2, 0.85], topic: Compass}
  distance: {parents: [Scale], correct: [0.1, 0.55, 0.9], points: 2}
  contour: {parents: [Scale], intercept: 0.4, slopes: [1.6]}
  steep: {parents: [Scale], correct: [0.45, 0.7, 0.92]}
  return: {parents: [Bearings, Scale], guess: 0.15, slip: 0.12}
