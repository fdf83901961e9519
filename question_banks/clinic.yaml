# A model-written illustration, after the exam in Chen, Choi and Darwiche, "Computer Adaptive Testing Using
# the Same-Decision Probability". It is not that paper's data, and it is not clinical guidance.
# Its network is networks/clinic.yaml.
format: 1
title: Dental clinic volunteer exam
questions:
  # General knowledge: tooth anatomy
  - id: Q1
    text: What is the hardest tissue in the human body?
    topic: General knowledge
    choices: {A: Dentine, B: Cementum, C: Jaw bone, D: Enamel}
    answer: D
    explanation: Enamel, which covers the crown, is about 96% mineral by weight.

  - id: Q2
    text: Which part of a tooth holds its nerves and blood vessels?
    topic: General knowledge
    choices: {A: Enamel, B: Cementum, C: Cusp, D: Pulp}
    answer: D
    explanation: The pulp is the soft tissue in the centre of the crown and roots.

  - id: Q3
    text: How many teeth are in a full adult set, counting the wisdom teeth?
    topic: General knowledge
    number: 32
    explanation: Each quarter of the mouth has 2 incisors, 1 canine, 2 premolars and 3 molars.

  - id: Q4
    text: How many teeth are in a full set of primary (baby) teeth?
    topic: General knowledge
    number: 20
    explanation: Each quarter has 2 incisors, 1 canine and 2 molars.

  - id: Q5
    text: Which tissue covers the outside of a tooth's root?
    topic: General knowledge
    choices: {A: Enamel, B: Dentine, C: Cementum, D: Oral mucosa}
    answer: C
    explanation: Cementum is a thin, bone-like layer that anchors the fibres holding the tooth.

  - id: Q6
    text: Which teeth have a single pointed cusp, suited to tearing food?
    topic: General knowledge
    choices: {A: Incisors, B: Canines, C: Premolars, D: Molars}
    answer: B
    explanation: The four canines stand at the corners of the arches.

  - id: Q7
    text: What is the anatomical name of the lower jaw bone?
    topic: General knowledge
    accept: [mandible, the mandible, mandibula]
    explanation: The lower jaw is the mandible; the upper jaw is the maxilla.

  - id: Q8
    text: Which kind of tooth is found in adults but not among the primary teeth?
    topic: General knowledge
    choices: {A: Lateral incisor, B: Canine, C: Premolar, D: Molar}
    answer: C
    explanation: Premolars take the places of the primary molars.

  # General knowledge: dental terms
  - id: Q9
    text: What does the word 'gingiva' refer to?
    topic: General knowledge
    choices: {A: The tongue, B: The gums, C: The tonsils, D: The palate}
    answer: B
    explanation: The gingiva is the gum tissue around the necks of the teeth.

  - id: Q10
    text: Which surface of a back tooth faces the cheek?
    topic: General knowledge
    choices: {A: Lingual, B: Buccal, C: Mesial, D: Occlusal}
    answer: B
    explanation: Buccal means toward the cheek, and lingual toward the tongue.

  - id: Q11
    text: Which surface of a tooth faces away from the midline, along the arch?
    topic: General knowledge
    choices: {A: Distal, B: Mesial, C: Labial, D: Incisal}
    answer: A
    explanation: Distal is away from the midline; mesial is toward it.

  - id: Q12
    text: What does 'occlusion' mean in dentistry?
    topic: General knowledge
    choices:
      A: How the teeth come through the gums
      B: How the upper and lower teeth meet
      C: How the roots shorten with age
      D: How saliva flows from the glands
    answer: B
    explanation: "Occlusion is the bite: the contact between the two arches."

  - id: Q13
    text: A patient's notes say 'edentulous'. What does that mean?
    topic: General knowledge
    choices:
      A: Has an extra tooth
      B: Has very crowded teeth
      C: Has no natural teeth left
      D: Has sensitive teeth
    answer: C
    explanation: An edentulous patient has none of their own teeth.

  - id: Q14
    text: What is the one-word clinical term for habitually grinding or clenching the teeth?
    topic: General knowledge
    accept: [bruxism, bruxing]
    explanation: Bruxism can wear the teeth down and tire the jaw muscles.

  - id: Q15
    text: Which specialist mainly does root canal treatment?
    topic: General knowledge
    choices: {A: Orthodontist, B: Periodontist, C: Prosthodontist, D: Endodontist}
    answer: D
    explanation: Endodontics deals with the inside of the tooth.

  - id: Q16
    text: Which of these are anterior teeth?
    topic: General knowledge
    choices: {A: Central incisors, B: First premolars, C: Canines, D: Second molars}
    answer: [A, C]
    explanation: Incisors and canines are anterior (front) teeth; premolars and molars are posterior.

  # Instruments: hand instruments
  - id: Q17
    text: Name this instrument.
    image: pictures/drawing1.png
    alt: A straight handle whose thin neck bends to hold a flat, shiny disc about 2 cm across
    topic: Instruments
    choices: {A: Spoon excavator, B: Ball burnisher, C: Mouth mirror, D: Cement spatula}
    answer: C
    explanation: A mouth mirror shows hidden surfaces, reflects light and holds the cheek back.

  - id: Q18
    text: Name this instrument.
    image: pictures/drawing2.png
    alt: A straight handle ending in a thin wire that curves into a hook with a sharp point
    topic: Instruments
    choices: {A: Periodontal probe, B: Amalgam carrier, C: Root elevator, D: Explorer}
    answer: D
    explanation: An explorer's fine point is used to feel tooth surfaces and the edges of fillings.

  - id: Q19
    text: Name this instrument.
    image: pictures/drawing3.png
    alt: A straight handle with a thin, angled, blunt tip that carries evenly spaced dark bands
    topic: Instruments
    choices: {A: Sickle scaler, B: Amalgam condenser, C: Periodontal probe, D: Endodontic hand file}
    answer: C
    explanation: A periodontal probe is marked in millimetres, to measure the depth of gum pockets.

  - id: Q20
    text: Name this instrument.
    image: pictures/drawing4.png
    alt: Two slim, springy metal arms joined at one end, with fine tips bent to one side
    topic: Instruments
    choices:
      A: Extraction forceps (upper molar)
      B: Needle holder (suture forceps)
      C: Crown scissors (curved shears)
      D: Cotton pliers (college tweezers)
    answer: D
    explanation: Cotton pliers carry small things, such as cotton pellets, into and out of the mouth.

  - id: Q21
    text: What is a scaler used for?
    topic: Instruments
    choices:
      A: Removing hardened deposits from teeth
      B: Measuring the length of a root canal
      C: Weighing out the powder for an impression
      D: Matching the shade of a new crown
    answer: A
    explanation: A scaler's edge lifts calculus (tartar) off the tooth.

  - id: Q22
    text: Which hand instrument scoops soft decay out of a cavity?
    topic: Instruments
    choices: {A: Spoon excavator, B: Ball burnisher, C: Periosteal elevator, D: Amalgam carver}
    answer: A
    explanation: The excavator has a small, rounded blade with a sharp rim.

  - id: Q23
    text: What is an elevator used for?
    topic: Instruments
    choices:
      A: Raising the height of a worn-down filling
      B: Holding the tongue out of the way
      C: Packing cord under the gum line
      D: Loosening a tooth before it is removed
    answer: D
    explanation: An elevator works between tooth and bone to loosen the root.

  - id: Q24
    text: Which instrument packs amalgam into a prepared cavity?
    topic: Instruments
    choices: {A: Curette, B: Explorer, C: Condenser, D: Retractor}
    answer: C
    explanation: A condenser, or plugger, has a flat end that presses the material into place.

  - id: Q25
    text: What does a matrix band do?
    topic: Instruments
    choices:
      A: Holds an archwire on to its bracket
      B: Forms a temporary wall for a filling
      C: Keeps the bib around the patient's neck
      D: Marks where the teeth touch in a bite
    answer: B
    explanation: The band stands in for a missing side of the tooth while the filling is placed.

  # Instruments: equipment
  - id: Q26
    text: What is the name of the machine that sterilises instruments with steam under pressure?
    topic: Instruments
    accept: [autoclave, an autoclave, the autoclave, steam autoclave, steam steriliser, steam sterilizer]
    explanation: An autoclave uses pressure to heat steam above the normal boiling point.

  - id: Q27
    text: What is the blue light held over a new white filling for?
    topic: Instruments
    choices:
      A: Numbing the tooth
      B: Hardening the resin in it
      C: Bleaching the enamel
      D: Finding hidden decay
    answer: B
    explanation: The curing light starts the reaction that sets composite resin.

  - id: Q28
    text: What is a bur?
    topic: Instruments
    choices:
      A: A clamp that grips around a tooth
      B: A pad that soaks up spare saliva
      C: A wedge that props the mouth open
      D: A rotating tip that cuts or polishes
    answer: D
    explanation: Burs fit into a handpiece and come in many shapes and grits.

  - id: Q29
    text: Which device best captures the spray from a high-speed handpiece?
    topic: Instruments
    choices:
      A: High-volume evacuator
      B: Low-volume saliva ejector
      C: Cotton roll holder
      D: Ultrasonic bath
    answer: A
    explanation: Its wide tip draws in water, debris and much of the aerosol.

  - id: Q30
    text: What can a three-way syringe deliver?
    topic: Instruments
    choices: {A: Local anaesthetic, B: A stream of air, C: Fluoride gel, D: A jet of water}
    answer: [B, D]
    explanation: It gives air, water, or both together as a spray.

  - id: Q31
    text: What is a rubber dam for?
    topic: Instruments
    choices:
      A: Keeping saliva off the teeth being treated
      B: Recording the shape of the teeth
      C: Protecting teeth during sport
      D: Stopping a socket from bleeding
    answer: A
    explanation: The sheet keeps the tooth dry, and stops small objects from being swallowed.

  - id: Q32
    text: What does articulating paper show?
    topic: Instruments
    choices:
      A: Where the teeth touch on biting
      B: Where plaque has been left behind
      C: How acidic the saliva has become
      D: How far a root canal has dried
    answer: A
    explanation: It leaves coloured marks, so that high spots on a filling can be found.

  # Procedures: infection control
  - id: Q33
    text: Standard precautions apply to which patients?
    topic: Procedures
    choices:
      A: Patients with a known infection
      B: Every patient, at every visit
      C: Patients having surgery
      D: Patients who are visibly bleeding
    answer: B
    explanation: Anyone may carry an infection without knowing it, so everyone is treated alike.

  - id: Q34
    text: Where does a used needle go?
    topic: Procedures
    choices:
      A: In a sealed clinical waste bag
      B: In a rigid sharps container
      C: In a tray of disinfectant
      D: In its wrapper, in general waste
    answer: B
    explanation: Sharps go straight into a puncture-resistant container.

  - id: Q35
    text: Wearing gloves removes the need to clean your hands.
    topic: Procedures
    choices: {A: "True", B: "False"}
    answer: B
    explanation: Gloves can have tiny holes, and hands get contaminated as gloves come off.

  - id: Q36
    text: What must be done to used instruments before they are sterilised?
    topic: Procedures
    choices:
      A: Clean off all blood and debris
      B: Leave them to dry out overnight
      C: Wipe them with a film of hand gel
      D: Cool them down in a refrigerator
    answer: A
    explanation: Debris shields microbes from the steam, so cleaning comes first.

  - id: Q37
    text: At what temperature in °C does a steam steriliser run on its standard 15 psi (103 kPa) cycle?
    topic: Procedures
    number: 121
    tolerance: 1
    explanation: Steam cycles commonly run at 121 °C, or for a shorter time at 132 to 134 °C.

  - id: Q38
    text: Which of these are thrown away after one patient?
    topic: Procedures
    choices:
      A: Examination gloves
      B: Plastic saliva ejector tip
      C: Steel extraction forceps
      D: Anaesthetic needle
    answer: [A, B, D]
    explanation: Steel forceps are cleaned and sterilised; the others are single-use.

  - id: Q39
    text: Which check shows most directly that a steriliser kills microbes?
    topic: Procedures
    choices:
      A: A test with live spores
      B: Colour-change tape
      C: The pressure gauge
      D: The cycle printout
    answer: A
    explanation: A biological indicator holds resistant spores. The others show only the conditions reached.

  - id: Q40
    text: A used instrument cuts your finger. What do you do first?
    topic: Procedures
    choices:
      A: Cover it with a fresh glove, and carry on working
      B: Wash it with soap and water, and report it
      C: Soak it in bleach, and let it dry in the air
      D: Suck it clean, and watch for swelling
    answer: B
    explanation: "Wash and report at once: treatment after an exposure works best when it starts early."

  # Procedures: treatments
  - id: Q41
    text: What is removed in root canal treatment?
    topic: Procedures
    choices:
      A: The whole root of the tooth
      B: The gum around the tooth
      C: The bone between the roots
      D: The inflamed or dead pulp
    answer: D
    explanation: The canals are emptied, disinfected and filled, and the tooth stays in place.

  - id: Q42
    text: What fixed replacement for a missing tooth is held by the teeth on either side? (One word.)
    topic: Procedures
    accept: [bridge, a bridge, fixed bridge, dental bridge, bridgework]
    explanation: A bridge's false tooth is supported by its neighbours.

  - id: Q43
    text: Why is enamel etched before a composite filling is placed?
    topic: Procedures
    choices:
      A: To numb it so that drilling is painless
      B: To roughen it so that resin bonds
      C: To whiten it to match the filling
      D: To harden it against further decay
    answer: B
    explanation: Acid leaves microscopic pits, into which the resin flows and locks.

  - id: Q44
    text: What is alginate used for?
    topic: Procedures
    choices:
      A: Cementing crowns
      B: Taking impressions
      C: Filling root canals
      D: Polishing dentures
    answer: B
    explanation: Alginate powder and water make a paste that sets to a rubbery mould.

  - id: Q45
    text: Where are sealants usually placed?
    topic: Procedures
    choices:
      A: In the grooves of back teeth
      B: Along the edges of front teeth
      C: Around the tips of the roots
      D: Under the base of a denture
    answer: A
    explanation: They seal the pits and fissures that a toothbrush cannot clean well.

  - id: Q46
    text: Which radiograph is usually taken to look for decay between back teeth?
    topic: Procedures
    choices: {A: Panoramic, B: Cephalometric, C: Bitewing, D: Occlusal}
    answer: C
    explanation: A bitewing shows the crowns of upper and lower back teeth together.

  - id: Q47
    text: What should a patient avoid on the day a tooth is taken out?
    topic: Procedures
    choices:
      A: Biting on the gauze pad
      B: Eating soft, cool food
      C: Rinsing the mouth hard
      D: Resting with the head raised
    answer: C
    explanation: Hard rinsing can dislodge the clot that protects the socket.

  - id: Q48
    text: A topical anaesthetic is applied to the gum without a needle.
    topic: Procedures
    choices: {A: "True", B: "False"}
    answer: A
    explanation: It is a gel or spray that numbs the surface, often before an injection.

  # Concepts: disease and prevention
  - id: Q49
    text: What directly dissolves enamel in tooth decay?
    topic: Concepts
    choices:
      A: Acid that bacteria make from sugar
      B: Enzymes that the salivary glands release
      C: Friction from chewing coarse food
      D: Minerals carried in hard tap water
    answer: A
    explanation: Plaque bacteria ferment sugars, and the acid draws minerals out of the tooth.

  - id: Q50
    text: What is the soft, sticky film of bacteria that forms on teeth called?
    topic: Concepts
    accept: [plaque, dental plaque, biofilm, dental biofilm, plaque biofilm]
    explanation: Plaque forms again within hours of brushing.

  - id: Q51
    text: What is dental calculus?
    topic: Concepts
    choices:
      A: A small crack in the enamel
      B: A pocket of pus beside a root
      C: A mineralised deposit on teeth
      D: A stain left by tea or coffee
    answer: C
    explanation: Calculus, or tartar, is plaque that has hardened. Brushing does not remove it.

  - id: Q52
    text: How does fluoride chiefly protect teeth?
    topic: Concepts
    choices:
      A: It coats the teeth in a thin waterproof plastic
      B: It bleaches out stains before they turn into decay
      C: It makes the pulp grow a new layer of enamel
      D: It helps enamel regain minerals and resist acid
    answer: D
    explanation: Fluoride aids remineralisation, and the repaired surface dissolves less easily.

  - id: Q53
    text: Gingivitis can usually be reversed by good cleaning.
    topic: Concepts
    choices: {A: "True", B: "False"}
    answer: A
    explanation: It has not yet damaged the tissues that hold the tooth, so the gums can recover.

  - id: Q54
    text: What sets periodontitis apart from gingivitis?
    topic: Concepts
    choices:
      A: Loss of the bone around the teeth
      B: Bleeding during brushing
      C: Redness of the gum margin
      D: Swelling between the teeth
    answer: A
    explanation: Both inflame the gums, but only periodontitis destroys attachment and bone.

  - id: Q55
    text: Which of these raise the risk of tooth decay?
    topic: Concepts
    choices:
      A: Chewing sugar-free gum
      B: A dry mouth
      C: Frequent sweet drinks
      D: Eating hard cheese
    answer: [B, C]
    explanation: Frequent sugar feeds acid attacks, and too little saliva leaves them unchecked.

  - id: Q56
    text: At about what age, in years, does the first permanent molar usually come through?
    topic: Concepts
    number: 6
    tolerance: 1
    explanation: It comes in at about six, behind the primary teeth, and is easily taken for one of them.

  - id: Q57
    text: Which pattern of eating the same bag of sweets is worst for the teeth?
    topic: Concepts
    choices:
      A: One every half hour, all day
      B: All at once, straight after lunch
      C: Half at lunch and half at dinner
      D: All at once, before breakfast
    answer: A
    explanation: Each dose of sugar starts a new acid attack, so frequency matters most.

  # Concepts: patient care
  - id: Q58
    text: A caller says that she is a patient's friend, and asks what treatment he had. What do you do?
    topic: Concepts
    choices:
      A: Tell her if she knows his date of birth
      B: Give her a summary without details
      C: Confirm only that he was seen today
      D: Politely decline to share anything
    answer: D
    explanation: Even the fact of a visit is confidential, unless the patient agrees to share it.

  - id: Q59
    text: What does informed consent require?
    topic: Concepts
    choices:
      A: Signing the registration form at the front desk on arrival
      B: Paying a deposit once the treatment plan has been printed
      C: Understanding the risks and options, and agreeing freely
      D: Sitting down in the chair without raising an objection
    answer: C
    explanation: Consent is a free choice by someone who understands it; a signature alone is not enough.

  - id: Q60
    text: A patient who has signed a consent form may no longer stop the treatment.
    topic: Concepts
    choices: {A: "True", B: "False"}
    answer: B
    explanation: Consent can be withdrawn at any time.

  - id: Q61
    text: A patient's lips swell and she starts to wheeze. What should a volunteer do?
    topic: Concepts
    choices:
      A: Offer her a glass of cold water and some air
      B: Note it in her chart for the dentist to read later
      C: Walk her to the waiting room to rest
      D: Call the dentist and emergency help at once
    answer: D
    explanation: These are signs of a severe allergic reaction, which is an emergency.

  - id: Q62
    text: In dental radiography, what does the ALARA principle ask?
    topic: Concepts
    choices:
      A: Take the same views at every check-up
      B: Keep the dose as low as is reasonable
      C: Label each image with the patient's name
      D: Image the left side before the right
    answer: B
    explanation: ALARA stands for 'as low as reasonably achievable'.

  - id: Q63
    text: Why does it matter that a patient takes warfarin?
    topic: Concepts
    choices:
      A: Fillings may not set
      B: Teeth may stain more easily
      C: Bleeding may take longer to stop
      D: X-rays may come out blurred
    answer: C
    explanation: Warfarin slows clotting, so the dentist must know before an extraction or other surgery.
