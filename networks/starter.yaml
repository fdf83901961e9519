# A small, made-up network for learning the format. Its questions are in question_banks/starter.yaml.
#
#   cat-sdp check networks/starter.yaml question_banks/starter.yaml
#   cat-sdp take-exam networks/starter.yaml question_banks/starter.yaml --practice
format: 1
name: Everyday arithmetic

# What passing means. Here: at least an 80% chance that the candidate is ready.
# To pass on points instead, replace the three keys with one, such as `pass_mark: 60%`.
decision:
  node: Numeracy
  pass_states: [ready]
  threshold: 0.8

# How the exam runs. The block is optional, and so is each key.
exam:
  sdp_threshold: 0.95  # Stop once the verdict is 95% sure to survive the remaining questions.
  min_questions: 3

# What cannot be seen directly. List each node's states from lowest to highest.
nodes:
  Numeracy:
    states: [not_ready, ready]
    prior: [0.4, 0.6]  # No parents: the chance of each state before any answer.
  Fractions:
    states: [weak, strong]
    parents: [Numeracy]
    table:  # A row for each state of the parent, and a column for each of this node's.
      - [0.85, 0.15]  # Not ready
      - [0.10, 0.90]  # Ready
  Percentages:
    states: [weak, fair, strong]
    parents: [Numeracy]
    table:
      - [0.65, 0.30, 0.05]
      - [0.05, 0.30, 0.65]

# The chance of a right answer to each question.
questions:
  half:
    parents: [Fractions]
    correct: [0.35, 0.95]  # When Fractions is weak, and when it is strong.
  larger:
    parents: [Fractions]
    correct: [0.45, 0.90]
  equal:
    parents: [Fractions]
    correct: [0.15, 0.80]
  discount:
    parents: [Percentages]
    correct: [0.15, 0.60, 0.90]
    points: 2  # Points count toward a pass mark and the reported score. The default is 1.

  # Two parents: a value for each pair of states, with the last parent changing fastest.
  eighth:
    parents: [Fractions, Percentages]
    #         weak Fractions    strong Fractions
    correct: [0.05, 0.15, 0.30, 0.20, 0.65, 0.90]

  # Two shorter ways to write `correct`.
  # Right with chance 1 - slip when every parent is in its last state, and `guess` otherwise:
  remaining: {parents: [Fractions, Percentages], guess: 0.25, slip: 0.1}
  # Log-odds of intercept + slope x level, where the parent's levels run from -1 to 1:
  word: {parents: [Percentages], intercept: 0.8, slopes: [1.5]}
