# A model-written illustration, after the exam in Chen, Choi and Darwiche, "Computer Adaptive Testing Using
# the Same-Decision Probability". It is not that paper's data, and it is not clinical guidance.
# The probabilities are plausible guesses, fitted to nobody. The 22 volunteers in clinic_responses.csv are
# simulated from this network: 16 competent and 6 not. The questions are in question_banks/clinic.yaml.
format: 1
name: Dental clinic volunteers
decision:
  node: Adequacy
  pass_states: [competent]
  threshold: 0.8

# Adequacy bears on four areas, and each area on two skills.
# A table's first row is for a weak (or not competent) parent, and its second for a strong one.
nodes:
  Adequacy:
    states: [not_competent, competent]
    prior: [0.4, 0.6]

  General knowledge:
    states: [weak, strong]
    parents: [Adequacy]
    table:
      - [0.70, 0.30]
      - [0.08, 0.92]
  Tooth anatomy:
    states: [weak, strong]
    parents: [General knowledge]
    table:
      - [0.75, 0.25]
      - [0.08, 0.92]
  Dental terms:
    states: [weak, strong]
    parents: [General knowledge]
    table:
      - [0.85, 0.15]
      - [0.12, 0.88]

  Instruments:
    states: [weak, strong]
    parents: [Adequacy]
    table:
      - [0.85, 0.15]
      - [0.12, 0.88]
  Hand instruments:
    states: [weak, strong]
    parents: [Instruments]
    table:
      - [0.85, 0.15]
      - [0.10, 0.90]
  Equipment:
    states: [weak, strong]
    parents: [Instruments]
    table:
      - [0.80, 0.20]
      - [0.10, 0.90]

  Procedures:
    states: [weak, strong]
    parents: [Adequacy]
    table:
      - [0.85, 0.15]
      - [0.10, 0.90]
  Infection control:
    states: [weak, strong]
    parents: [Procedures]
    table:
      - [0.75, 0.25]
      - [0.06, 0.94]
  Treatments:
    states: [weak, strong]
    parents: [Procedures]
    table:
      - [0.88, 0.12]
      - [0.14, 0.86]

  Concepts:
    states: [weak, strong]
    parents: [Adequacy]
    table:
      - [0.75, 0.25]
      - [0.10, 0.90]
  Disease and prevention:
    states: [weak, strong]
    parents: [Concepts]
    table:
      - [0.82, 0.18]
      - [0.10, 0.90]
  Patient care:
    states: [weak, strong]
    parents: [Concepts]
    table:
      - [0.70, 0.30]
      - [0.07, 0.93]

# `correct` is the chance of a right answer when the skill is weak, and when it is strong.
questions:
  # Tooth anatomy
  Q1: {parents: [Tooth anatomy], correct: [0.60, 0.96], topic: General knowledge}
  Q2: {parents: [Tooth anatomy], correct: [0.45, 0.94], topic: General knowledge}
  Q3: {parents: [Tooth anatomy], correct: [0.35, 0.92], topic: General knowledge}
  Q4: {parents: [Tooth anatomy], correct: [0.12, 0.78], topic: General knowledge}
  Q5: {parents: [Tooth anatomy], correct: [0.22, 0.76], topic: General knowledge}
  Q6: {parents: [Tooth anatomy], correct: [0.52, 0.95], topic: General knowledge}
  Q7: {parents: [Tooth anatomy], correct: [0.15, 0.82], topic: General knowledge}
  Q8: {parents: [Tooth anatomy], correct: [0.26, 0.74], topic: General knowledge}
  # Dental terms
  Q9: {parents: [Dental terms], correct: [0.50, 0.96], topic: General knowledge}
  Q10: {parents: [Dental terms], correct: [0.28, 0.87], topic: General knowledge}
  Q11: {parents: [Dental terms], correct: [0.33, 0.82], topic: General knowledge}
  Q12: {parents: [Dental terms], correct: [0.30, 0.86], topic: General knowledge}
  Q13: {parents: [Dental terms], correct: [0.27, 0.80], topic: General knowledge}
  Q14: {parents: [Dental terms], correct: [0.08, 0.68], topic: General knowledge}
  Q15: {parents: [Dental terms], correct: [0.29, 0.85], topic: General knowledge}
  Q16: {parents: [Dental terms], correct: [0.18, 0.81], topic: General knowledge}
  # Hand instruments
  Q17: {parents: [Hand instruments], correct: [0.66, 0.97], topic: Instruments}
  Q18: {parents: [Hand instruments], correct: [0.27, 0.88], topic: Instruments}
  Q19: {parents: [Hand instruments], correct: [0.25, 0.86], topic: Instruments}
  Q20: {parents: [Hand instruments], correct: [0.42, 0.93], topic: Instruments}
  Q21: {parents: [Hand instruments], correct: [0.40, 0.92], topic: Instruments}
  Q22: {parents: [Hand instruments], correct: [0.38, 0.84], topic: Instruments}
  Q23: {parents: [Hand instruments], correct: [0.21, 0.77], topic: Instruments}
  Q24: {parents: [Hand instruments], correct: [0.30, 0.75], topic: Instruments}
  Q25: {parents: [Hand instruments], correct: [0.20, 0.72], topic: Instruments}
  # Equipment
  Q26: {parents: [Equipment], correct: [0.20, 0.90], topic: Instruments}
  Q27: {parents: [Equipment], correct: [0.44, 0.94], topic: Instruments}
  Q28: {parents: [Equipment], correct: [0.28, 0.88], topic: Instruments}
  Q29: {parents: [Equipment], correct: [0.36, 0.85], topic: Instruments}
  Q30: {parents: [Equipment], correct: [0.14, 0.80], topic: Instruments}
  Q31: {parents: [Equipment], correct: [0.32, 0.89], topic: Instruments}
  Q32: {parents: [Equipment], correct: [0.24, 0.79], topic: Instruments}
  # Infection control
  Q33: {parents: [Infection control], correct: [0.55, 0.97], topic: Procedures}
  Q34: {parents: [Infection control], correct: [0.58, 0.98], topic: Procedures}
  Q35: {parents: [Infection control], correct: [0.64, 0.97], topic: Procedures}
  Q36: {parents: [Infection control], correct: [0.48, 0.94], topic: Procedures}
  Q37: {parents: [Infection control], correct: [0.14, 0.66], topic: Procedures}
  Q38: {parents: [Infection control], correct: [0.30, 0.88], topic: Procedures}
  Q39: {parents: [Infection control], correct: [0.19, 0.73], topic: Procedures}
  Q40: {parents: [Infection control], correct: [0.50, 0.95], topic: Procedures}
  # Treatments
  Q41: {parents: [Treatments], correct: [0.37, 0.91], topic: Procedures}
  Q42: {parents: [Treatments], correct: [0.25, 0.86], topic: Procedures}
  Q43: {parents: [Treatments], correct: [0.31, 0.83], topic: Procedures}
  Q44: {parents: [Treatments], correct: [0.26, 0.87], topic: Procedures}
  Q45: {parents: [Treatments], correct: [0.35, 0.88], topic: Procedures}
  Q46: {parents: [Treatments], correct: [0.23, 0.78], topic: Procedures}
  Q47: {parents: [Treatments], correct: [0.39, 0.86], topic: Procedures}
  Q48: {parents: [Treatments], correct: [0.60, 0.93], topic: Procedures}
  # Disease and prevention
  Q49: {parents: [Disease and prevention], correct: [0.52, 0.95], topic: Concepts}
  Q50: {parents: [Disease and prevention], correct: [0.42, 0.94], topic: Concepts}
  Q51: {parents: [Disease and prevention], correct: [0.30, 0.88], topic: Concepts}
  Q52: {parents: [Disease and prevention], correct: [0.47, 0.92], topic: Concepts}
  Q53: {parents: [Disease and prevention], correct: [0.56, 0.90], topic: Concepts}
  Q54: {parents: [Disease and prevention], correct: [0.22, 0.79], topic: Concepts}
  Q55: {parents: [Disease and prevention], correct: [0.24, 0.80], topic: Concepts}
  Q56: {parents: [Disease and prevention], correct: [0.22, 0.70], topic: Concepts}
  Q57: {parents: [Disease and prevention], correct: [0.41, 0.87], topic: Concepts}
  # Patient care
  Q58: {parents: [Patient care], correct: [0.49, 0.95], topic: Concepts}
  Q59: {parents: [Patient care], correct: [0.57, 0.96], topic: Concepts}
  Q60: {parents: [Patient care], correct: [0.68, 0.97], topic: Concepts}
  Q61: {parents: [Patient care], correct: [0.62, 0.98], topic: Concepts}
  Q62: {parents: [Patient care], correct: [0.29, 0.81], topic: Concepts}
  Q63: {parents: [Patient care], correct: [0.36, 0.85], topic: Concepts}
