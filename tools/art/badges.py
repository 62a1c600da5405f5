"""Text grids of the prizes, the emotes and the cursor, drawn without their outlines."""

CROWN = """
    w...wY...Y
    Yy..Yy..yo
    YyyYyyoyyo
    YyyyyyyyyO
    ybyyprybyO
    yByyrRyByO
    YYYYyyyyyo
    ooooooOOOO
"""
TROPHY = """
    ...YYYYYYYy...
    YYyOooooooOyyo
    Y..YwYyyyyo..O
    Y..YwYyyyyo..O
    .y.YwYyyyyo.O.
    ..yYYyyyyooO..
    ....YyyyoO....
    .....yyoO.....
    ......yO......
    ......yO......
    ....YYyyoO....
    ...ttttttUU...
    ...tUcccTUu...
    ...UUUUUUuu...
"""
HAND = """
    ..ww........
    ..ww........
    ..ww........
    ..wwkww.....
    ..wwswwsww..
    ..wwswwswwsw
    ..wwwwwwwwww
    wswwwwwwwwww
    wwwwwwwwwwwe
    .wwwwwwwwwwe
    ..wwwwwwwwe.
    ...ewwwwee..
    ...ssssssd..
    ...wwwwwee..
"""
MEDAL = """
    bbw....wbB
    bbbw..wbBB
    .bbbwwbBB.
    ..bbbwBB..
    ...BBNN...
    ...YYYy...
    ..YyyyyO..
    .YyyYwyyO.
    .YyyywOyO.
    .YyyywOyO.
    .yyyYwYOO.
    ..oyyOOO..
    ...oOOO...
"""
SKULL = """
    ..wwwwww..
    .wwwwwwwe.
    wwwwwwwwwe
    wkkkwwkkke
    wkrkwwkrke
    wkkwwwwkkl
    ewwwkkwwel
    .lewwwwel.
    ..wdwwde..
    ..edeedl..
"""
BUBBLE = """
    ..wwwwwwwwww.. .wwwwwwwwwwww. wwwwwwwwwwwwww wwwwwwwwwwwwww wwwwwwwwwwwwww
    wwwwwwwwwwwwww wwwwwwwwwwwwww wwwwwwwwwwwwww wwwwwwwwwwwwww ewwwwwwwwwwwwe
    .ewwwwwwwwwwe. ..eeewwwweee.. .....ewwe..... ......ee......
"""
EMOTES = (
    """
    ..oyyyyo..
    .yyyyyyyy.
    oykyyyykyo
    ykykyykyky
    yyyyyyyyyy
    ykkkkkkkky
    oykkkkkkyo
    oyykrrkyyo
    .oyykkyyo.
    ..OooooO..
    """,
    """
    ..........
    .rrr..rrr.
    rpwrrrrrrR
    rpprrrrrrR
    rrrrrrrrrR
    .rrrrrrrR.
    ..rrrrrR..
    ...rrRR...
    ....RR....
    """,
    """
    ..RrrrrR..
    .rrrrrrrr.
    RkkrrrrkkR
    rrkkrrkkrr
    rrwkrrkwrr
    rrrrrrrrrr
    RrrkkkkrrR
    RrkrrrrkrR
    .RrrrrrrR.
    ..mRRRRm..
    """,
    """
    ..oyyyyo..
    .yyyyyyyy.
    oyyyyyyyyo
    ykkkyykkky
    ybayyyyaby
    ybbykkybby
    obbkkkkbbo
    obbkrrkbbo
    .bbyyyybb.
    bBBooooBBb
    """,
)
