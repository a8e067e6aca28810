"""The chapter's invented texts. The longer one is regular enough for analogies to work."""

from ui.scene import expand

THREE_SENTENCES = (
    "I drank tea from a cup\nI drank coffee from a cup\nthe engine needs a new carburettor"
)

SAMPLE = expand("""
    I drank a cup of {tea|coffee|cocoa}
    we drank hot {tea|coffee|cocoa} in the morning
    pour the {tea|coffee|cocoa} into a {cup|mug}
    a {cup|mug} of {tea|coffee} with milk and sugar
    I like my {tea|coffee} {hot|strong}
    I drank a glass of {water|juice|lemonade}
    we drank cold {water|juice|lemonade} in the sun
    pour the {water|juice|lemonade} into a {glass|bottle}
    I ate a slice of {bread|cake|cheese|pie}
    we ate fresh {bread|cake|cheese|pie} for lunch
    put the {bread|cake|cheese|pie} on a plate
    the engine needs a new {carburettor|piston|battery|gasket}
    the mechanic {fixed|replaced} the broken {carburettor|piston|battery|gasket}
    we drove the {car|truck|van|bus} down the road
    the {car|truck|van|bus} has a noisy engine
    the {cat|dog|fox|rabbit} {ran|slept} in the garden
    a hungry {cat|dog|fox|rabbit} has soft fur
    the {king|queen} {wears|lost} a golden crown
    the {king|queen} rules from the {throne|palace}
    the young {prince|princess} {wears|lost} a golden crown
    the young {prince|princess} plays in the palace
    the {man|woman} works in the {village|market}
    the {man|woman} {sells|carries} wool
    the young {boy|girl} plays in the {village|market}
    the young {boy|girl} carries wool
    he is a {king|man|prince|boy}
    she is a {queen|woman|princess|girl}
    the {king|man|prince|boy} said he loves his brother
    the {queen|woman|princess|girl} said she loves her sister
""")
