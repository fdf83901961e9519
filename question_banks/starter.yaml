# A small, made-up bank for learning the format, with one question of each kind and more.
# Every id here is also a question in networks/starter.yaml.
format: 1
title: Everyday arithmetic
shuffle: true  # Show the choices in a new order at each sitting. The default is false.

questions:
  # Choose one.
  - id: half
    text: What is half of 3/4?
    choices: {A: 3/2, B: 3/8, C: 1/4, D: 2/3}
    answer: B
    topic: Fractions  # Optional.
    explanation: Halving a fraction doubles its denominator.  # Optional; shown in practice only.

  # True or false is a choice of two, and is never shuffled.
  - id: larger
    text: 2/3 is larger than 3/5.
    choices: {A: True, B: False}
    answer: A

  # Choose all that apply: the answer is a list, and only the whole set is right.
  - id: equal
    text: Which of these equal 2/5?
    choices: {A: 4/10, B: 5/2, C: 0.40, D: 0.25}  # 0.40 is shown as typed, not as 0.4.
    answer: [A, C]

  # Type a number.
  - id: discount
    text: A coat costs 80. What does it cost at 15% off?
    number: 68
    points: 2  # Optional here, but it must agree with the network.

  - id: eighth
    text: 'Fill in the blank: 1/8 is ___ per cent.'  # Quotes are needed round text that holds ": ".
    number: 12.5
    tolerance: 0.5  # Anything from 12 to 13 is right.

  - id: remaining
    text: >-
      A tank is three quarters full. A third of the water in it is then used.
      How full is the tank now?
    choices:  # One to a line, for choices that are long or hold commas.
      A: 25%
      B: 42%
      C: 50%
      D: 67%
    answer: C
    shuffle: false  # This question keeps its order.

  # Type a word. Letter case and spacing do not matter.
  - id: word
    text: '"Per cent" means "out of one ___". Which word is missing?'
    accept: [hundred, one hundred, 100]
