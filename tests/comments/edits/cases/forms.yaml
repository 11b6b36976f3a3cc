export-stp.md:
  # A new value keeps the form of the old.
  - ["TP: v2.7", "should be 2.8", "v2.7", "v2.8"]
  - ["TP: v2.7", "2.7 -> 2.8", "v2.7", "v2.8"]
  - ["GA: 2.8", "use v2.9", "GA: 2.8", "GA: 2.9"]
  - ["GA: 2.8", "use v2.8", "GA: 2.8", "GA: v2.8"]
  # "…" stands for text that stays.
  - [shedule, "Should be \"Merchants can schedule a nightly…\"", shedule, schedule]
  - [shedule, "use \"... fast and easy.\"", "really ", ""]
  - [shedule, "\"It is very ... really easy\" -> \"It is ... simple\"", "very fast and really easy", "fast and simple"]
  # What is required changes only with a person's consent.
  - ["AC1", "\"every order\" -> \"most orders\"", offer, "holds every order", "holds most orders"]
  - ["AC1", "holds -> contains", offer, "An export holds", "An export contains"]
  - ["Enhancement", "set the link text to \"Export design\"", "[Design]", "[Export design]"]
  - ["Enhancement", "use \"Export design\""]
  - ["Owning SIG", "Wrong SIG here, replace sig-orders with sig-mail", "SIG:** sig-orders", "SIG:** sig-mail"]
  - [shedule, "Should be \"Merchants can _schedule_ a nightly…\"", offer, shedule, _schedule_]
