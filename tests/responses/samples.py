"""Three simulated candidates and three questions, as each tool exports them.

The second question is worth double. b2 has half marks on it, and c3 skips the last.
"""

# ruff: noqa: E501

from decimal import Decimal

from cat_cli.model.bank import Bank, Choice, Item, Numeric, Typed

MARKS = [[1, 1, 1], [0, 0, 1], [1, 0, 0]]
BANK = Bank(
    "Shapes",
    (
        Item("sides", "Sides of a square?", Numeric(Decimal(4)), points=1),
        Item(
            "round",
            "Which are round?",
            Choice({"A": "Disc, flat", "B": "Cube", "C": "Ball"}, ("A", "C"), all_that_apply=True),
            points=2,
        ),
        Item("corners", "Corners of a circle?", Typed(("None", "zero")), points=1),
    ),
)

PLAIN = """\
Name,Student ID,Q1,Q2,Q3,Total
Points,,1,2,1,4
Zoë,a1,1,1,1,4
José,b2,0,0.5,1,2
Åsa,c3,1,0,0,1
"""
LETTERS = """\
student,Q1,Q2,Q3
POINTS,1,2,1
KEY,B,AC,None
a1,b,"C, A",none
b2,A,A,None
c3,B,B,four
"""
MOODLE = """\
Last name,First name,Email address,Status,Started,Completed,Duration,Grade/10.00,Q. 1 /2.50,Q. 2 /5.00,Q. 3 /2.50
Sim,Zoë,a1@example.org,Finished,1 May,1 May,9 mins,10.00,2.50,5.00,2.50
Sim,José,b2@example.org,In progress,1 May,-,-,-,-,-,-
Sim,José,b2@example.org,Finished,2 May,2 May,9 mins,5.00,0.00,2.50,2.50
Sim,José,b2@example.org,Finished,3 May,3 May,9 mins,10.00,2.50,5.00,2.50
Sim,Åsa,c3@example.org,Finished,1 May,1 May,9 mins,2.50,2.50,0.00,-
Overall average,,,,,,,6.88,1.88,3.13,1.88
"""
MOODLE_GERMAN = """\
Nachname;Vorname;E-Mail-Adresse;Status;Begonnen;Beendet;Dauer;Bewertung/6,67;F. 1 /1,67;F. 2 /3,33;F. 3 /1,67
Sim;Zoë;a1@example.org;Beendet;1. Mai;1. Mai;9 Minuten;6,67;1,67;3,33;1,67
Sim;José;b2@example.org;Beendet;1. Mai;1. Mai;9 Minuten;3,33;0,00;1,67;1,67
Sim;Åsa;c3@example.org;Beendet;1. Mai;1. Mai;9 Minuten;1,67;1,67;0,00;'-
Gruppendurchschnitt;;;;;;;3,89 (3);1,11 (3);1,67 (3);1,11 (3)
Gesamtdurchschnitt;;;;;;;3,89 (3);1,11 (3);1,67 (3);1,11 (3)
"""
MOODLE_RESPONSES = """\
Name,Email,Status,Started,Duration,Grade/4.00,\
Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2,Question 3,Response 3,Right answer 3
Zoë,a1@example.org,Finished,1 May,9 mins,4.00,\
Sides of a square?,4,4,Which are round? : Cube; Ball,"Ball; Disc, flat","Disc, flat; Ball",Corners of a circle?,zero,None
José,b2@example.org,Finished,1 May,9 mins,2.00,\
Corners of a circle?,None,None,Sides of a square?,5,4,Which are round?: Ball; Cube,Ball,"Ball; Disc, flat"
Åsa,c3@example.org,Finished,1 May,9 mins,1.00,\
Which are round?: Cube; Ball,Cube,"Ball; Disc, flat",Corners of a circle?,-,None,Sides of a square?,4,4
"""
CANVAS = """\
name,id,sis_id,section_id,attempt,11: Sides of a square?,1.0,12: Which are round?,2.0,\
13: Corners of a circle?,1.0,n correct,n incorrect,score
Zoë,1,a1,7,1,4,1.0,Ball,2.0,None,1.0,3,0,4.0
José,2,b2,7,2,4,1.0,Ball,2.0,None,1.0,3,0,4.0
José,2,b2,7,1,5,0.0,Ball,1.0,None,1.0,1,2,2.0
Åsa,3,c3,7,1,4,1.0,Cube,0.0,,0.0,1,2,1.0
"""
GOOGLE_FORMS = """\
Zeitstempel,Gesamtpunktzahl,Your ID,Your ID [Punktzahl],Sides of a square?,Sides of a square? [Punktzahl],\
Which are round?,Which are round? [Punktzahl],Corners of a circle?,Corners of a circle? [Punktzahl]
2026/05/01 9:00,4.00 / 4,a1,-- / 0,4,1.00 / 1,Ball,2.00 / 2,None,1.00 / 1
2026/05/01 9:01,2.00 / 4,b2,-- / 0,5,0.00 / 1,Ball,1.00 / 2,None,1.00 / 1
2026/05/01 9:02,1.00 / 4,c3,-- / 0,4,1.00 / 1,Cube,0.00 / 2,,-- / 1
"""
GOOGLE_SHEET = """\
Timestamp,Email Address,Score,Sides of a square?,Which are round?,Corners of a circle?
5/1/2026 9:00:00,a1@example.org,4 / 4,4,"Disc, flat, Ball",None
5/1/2026 9:01:00,b2@example.org,2 / 4,five,Ball,Zero
5/1/2026 9:02:00,c3@example.org,1 / 4,4.0,Cube,
"""
MICROSOFT_FORMS = """\
ID,Start time,Email,Total points,Sides of a square?,Points - Sides of a square?,Which are round?,\
Points - Which are round?,Corners of a circle?,Points - Corners of a circle?
1,5/1/26 9:00,a1@example.org,4,4,1,Ball;,2,None,1
2,5/1/26 9:01,b2@example.org,2,5,0,Ball;,1,None,1
3,5/1/26 9:02,c3@example.org,1,4,1,Cube;,0,,0
"""
LOG = """\
attempt,user_id,item,score,max
1,a1,Q1,1,1
1,a1,Q2,2,2
1,a1,Q3,1,1
2,b2,Q1,1,1
1,b2,Q1,0,1
1,b2,Q2,1,2
1,b2,Q3,1,1
1,c3,Q1,1,1
1,c3,Q2,0,2
1,c3,Q3,0,1
"""
WITH_MARKS = {
    "plain": PLAIN,
    "letters": LETTERS,
    "moodle": MOODLE,
    "moodle in German": MOODLE_GERMAN,
    "canvas": CANVAS,
    "google forms": GOOGLE_FORMS,
    "microsoft forms": MICROSOFT_FORMS,
    "log": LOG,
}
NEEDING_A_BANK = {"google sheet": GOOGLE_SHEET, "moodle responses": MOODLE_RESPONSES}
LAYOUTS = WITH_MARKS | NEEDING_A_BANK
