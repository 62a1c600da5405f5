"""Text grids of the 16x16 objects, drawn without their outlines unless they fill a cell."""

COIN = """
    ...YYYy...
    .YYyyyyyo.
    .YyyOOyyo.
    YyyOyyYyyo
    YyyOyyYyyo
    YyyOyyYyyo
    YyyOyyYyyO
    yyyOyyYyyO
    .yyyYYyyO.
    .ooyyyyOO.
    ...oOOO...
"""
COIN_TURNED = """
    ..YYyO.. .YyyyoO. .YyOyoO. YyOyYyoO YyOyYyoO YyOyYyoO
    YyOyYyoO yyOyYyoO .yyYyoO. .oyyyoO. ..ooOO..
"""
COIN_NARROW = ".Yo. YyoO YyoO YOoO YOoO YOoO YOoO YyoO yyoO yyoO .oO."
COIN_EDGE = "YY wY wY Yy Yy Yy yy yo yo oO OO"
HEART = """
    .ppr...rrr.
    pwwrr.rrrrR
    pwrrrrrrrrR
    rrrrrrrrrrR
    rrrrrrrrrRR
    .rrrrrrrRR.
    ..rrrrrRR..
    ...rrrRR...
    ....rRR....
    .....R.....
"""
SPRING_PAD = ".pppwwpppppr. rrrrrrrrrrrrR RRRRRRRRRRRRm"
SPRING_COIL = "...weellls... ....nddsn...."
SPRING_STRETCHED = "...weel...... ......llls... ....ddss....."
SPRING_BASE = ".lllllllllls. sssssssssssdd"
CRATE = """
    kkkkkkkkkkkkkkkk
    kelccccccccccelk
    klsTTTTTTTTTTlsk
    kcTuuuuuuuuuuTtk
    kcTutUttUtcTTTtk
    kcTutUttUcTTuTtk
    kcTutUttcTTuUTtk
    kcTutUtcTTuUtTtk
    kcTutUcTTutUtTtk
    kcTutcTTuttUtTtk
    kcTucTTuUttUtTtk
    kcTcTTutUttUtTtk
    kcTTTuUUUUUUUTtk
    kelTTTTTTTTTTelk
    klsttttttttttlsk
    kkkkkkkkkkkkkkkk
"""
PLATE_UP = "..wwwwwwwwww.. ..eeeeeeeeel.. ..llllllllll.. ssssssssssssss"
PLATE_DOWN = "sseeeeeeeeeess"
DOOR = """
    kweeeeeeeeeeeelk
    kwlelssssssleslk
    kweeleeeeeeweelk
    kweeleewweeweelk
    kweeleelleeweelk
    kwlelwwwwwwweslk
    kllllllllllllllk
    kddddddddddddddk
"""
SIGNPOST = """
    cccccccccccccT
    cTTTTTTTTTTTTt
    TTUUUTUUUUUTTt
    TTTTTTTTTTTTTt
    .TUUUUUTUUUUTt
    TTTTTTTTTTTTTt
    TTUUTUUUUTTTT.
    TTTTTTTTTTTTTt
    tttttttttttttt
    ......UU......
    ......tU......
    ......tU......
    ......tU......
"""
LIFT_END = """
    .kkkkkkkkkkkkkkk
    kwwweeeeeeeeeeee
    kellllllllllllll
    kldlnyyynnnnyyyn
    klllyyynnnnyyynn
    ksssooonnnnooonn
    .kdddddddddddddd
    ..kkkkkkkkkkkkkk
"""
LIFT_MIDDLE = """
    kkkkkkkkkkkkkkkk
    eeeeeeeeeeeeeeee
    llllllllllllllll
    lsdlllsqzqslldsl
    lsslllsQqQsllssl
    ssssssssssssssss
    dddddddddddddddd
    kkkkkkkkkkkkkkkk
"""
MOVING_BLOCK = """
    .kkkkkkkkkkkkkk.
    kweeeeeeeeeeeelk
    keyyllllllllyysk
    keyolssssssloysk
    kellsnnnnnnellsk
    kelsnnnQQnnnelsk
    kelsnnQzqQnnelsk
    kelsnQzwzqQnelsk
    kelsnQqzqqQnelsk
    kelsnnQqqQnnelsk
    kelsnnnQQnnnelsk
    kellsnnnnnnellsk
    keyoleeeeeeloysk
    keyyllllllllyysk
    klssssssssssssdk
    .kkkkkkkkkkkkkk.
"""
ENEMY = """
    ...llls....c
    .llessssd..c
    .lessosdmmcT
    lsssoodkrrrk
    sosssddYkrkY
    soosddnYYrYY
    dssdddnRrrrr
    nddddnnRwmwR
    .nnnnn..RRR.
"""
ENEMY_FEET = (".oo..OO..oo.", "..oo.OO.oo..", "oo..OO....oo")
ENEMY_SQUASHED = "...lllssd....c .llsoosddkrkrT dddddddnnRRRRR"
CROWN = """
    .....YY.....
    Y....Yy....y
    Yy..Yyyo..yo
    YyyYyyyyoyyo
    YyyyyyyyyyyO
    ybayyprybayO
    yBbyyrRyBbyO
    yyyyyyyyyyyO
    oooooooooOOO
"""
FLAMES = (
    """
    ....r..... ....rr.... ...rrr..r. ..rror..r. r.roorr... rrrooorrr. rrooyoorrr
    rooyyyoorr royyYyyoor royYwYYyor royYwwYyor .royYYyor. ..rooorr..
    """,
    """
    ......r... .r...rr... ....rrr... ...rrorr.. ..rroorr.r .rroooorrr rrrooyoorr
    rrooyyyoor rooyyYyyor royYYwYyor royYwwYyor .royYYyor. ..rrooor..
    """,
)
ARROW = """
    ......w..... ......ww.... ......www... wwwwwwwwww.. wwwwwwwwwww. wwwwwwwwwwww
    eeeeeewwwwe. eeeeeewwwe.. ......wwe... ......we.... ......e.....
"""
ICE = """
    .BBBBBBBBBBBBBB.
    BwwwwwwwwwwwwwaB
    Bw111111111111aB
    Bw112211211111aB
    Bw122112111111aB
    Bw221121111111aB
    Bw211211111111aB
    Bw112111111111aB
    Bw121111111111aB
    Bw111111111111aB
    Bw111111111121aB
    Bw111111111211aB
    Bw111111112112aB
    Bw111111111121aB
    BaaaaaaaaaaaaabB
    .BBBBBBBBBBBBBB.
"""
CLOCK = """
    ....yyy.... .....O..... ...yyyyy... ..ywwdwwo.. .ywwwkwwwo. ywwwwkwwweO
    ywwwwkwwweO ydwwwkkkwdO ywwwwwwwweO ywwwwwwweeO .owwwwweeO. ..oeedeeO.. ...OOOOO...
"""
SKULL = """
    ..wwwwwww.. .wwwwwwwwe. wwwwwwwwwwe wwwwwwwwwwe wkkkwwwkkke wkkkwwwkkke
    wwkkwwwkkel ewwwwkwwwel .lewwwwwel. ..wdwdwde.. ..edededl..
"""
STAR = """
    ......Y...... .....YYy..... .....Yyy..... ....YYyyo.... YYYYYwyyyyyyo .YyyyyyyyyyO.
    ..yyyyyyyyO.. ...yyyyyyO... ...yyyyyyo... ..yyyoOyyyo.. ..yoO...OyO.. ..O.......O..
"""
SPARKLES = (
    ".w. www .w.",
    "...w... ...w... ..www.. wwwwwww ..www.. ...w... ...w...",
    """
    .....w..... .....w..... ..w..w..w.. ........... .....w..... www.w.w.www
    .....w..... ........... ..w..w..w.. .....w..... .....w.....
    """,
    "....w.... . . . w.......w . . . ....w....",
)
