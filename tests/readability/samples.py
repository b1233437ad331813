"""Model-written texts at two levels."""

PLAIN = [
    "You must pay your rent on the first day of each month.",
    "If you pay late, we will ask you for ten more dollars.",
    "Call us when the heat does not work.",
    "We will come and fix it in two days.",
    "You can keep a cat, but you can't keep a dog.",
    "Tell us a month before you want to move out.",
]
LEGAL = [
    "Remittance of the stipulated consideration shall be effected by the lessee prior to the "
    "commencement of each successive period of occupancy.",
    "Any delinquency which has not been remedied within the interval prescribed herein shall be "
    "deemed a material breach, whereupon supplementary penalties may be assessed.",
    "Notwithstanding the foregoing provisions, the lessor, whose obligations are enumerated in the "
    "schedule, shall be indemnified against liabilities arising from negligent maintenance.",
    "Termination is contingent upon written notification, which must be furnished in accordance "
    "with the applicable statutory requirements of the jurisdiction.",
]
