"""The invented text of `few`: uses of "bank" and "run", then their neighbours without them."""

from ui.scene import expand

SAMPLE = expand("""
    we sat on the grassy bank beside the river
    reeds grow along the muddy bank of the stream
    the boat drifted to the far bank
    ducks nest on the bank near the water
    he went fishing from the bank of the river
    the flood washed mud over the bank
    a willow leans from the bank over the stream
    the otter swam from bank to shore
    I took a loan from the bank
    she paid cash into her bank account
    the bank raised the interest on savings
    he deposited money at the bank
    the bank refused us a mortgage
    the teller at the bank counted the coins
    my bank charges a fee for credit
    they owe the bank a large debt

    I run laps on the track for fitness
    sprinters run a fast race on the track
    they run a marathon race for a medal
    they run a close race for votes
    two rivals run a hard race to win
    candidates run a campaign for votes
    she will run for mayor in the election
    the mayor and staff run the city
    managers run the campaign office
    managers run the company and its staff
    we run a shop and its office
    the company staff run the factory
    workers run the factory machines
    machines run the factory motors
    the motors run fast on power
    computers and machines run on power
    computers run software programs
    office staff run software on computers
    the programs run fast to win

    the {river|stream} {flows|winds} past {reeds|willow} and {grassy|muddy} shore
    {ducks|otter|fish} swam {along|beside} the {river|stream|shore} water
    a boat {drifted|went fishing} on the {river|stream|water} near the {reeds|shore}
    the flood washed {mud|reeds|fish} over the {grassy|muddy} shore
    {we|I} sat beside the {river|stream|water} where {ducks nest|reeds grow}
    a willow leans over the far {shore|stream|river}
    {I|she|he} {paid|deposited} {money|cash|coins} into a savings account
    the {loan|mortgage|debt} charges {interest|a fee} on {credit|money}
    the teller {counted|took} the {cash|coins|money} for the {account|loan}
    they owe {money|interest|a fee} on a large {loan|mortgage|debt}
    the lender {raised|refused} {my|her} {loan|mortgage|credit}

    we {watched|heard} the {ducks|otter} from a boat at the shore of the river
    {he|she} took {money|cash} from the lender at a rate of interest
    he told us of the {river|loan}

    sprinters train {fast|hard} laps on the track for {fitness|a medal|a marathon}
    rivals {win|lose} a close {race|marathon|election|campaign}
    candidates for mayor need votes in the city {election|campaign}
    managers {hire|lead} staff for the {company|office|shop|factory|campaign}
    workers {oil|start} the factory {machines|motors}
    {machines|motors|computers} need power
    computers {load|start} {software|programs} in the office
""")
