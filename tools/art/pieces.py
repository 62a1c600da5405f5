"""Text grids of the pieces that players build with, outlines included."""

PLANK_END = """
    .kkkkkkkkkkkkkkk
    kccccccccccccccc
    kcTeTTTTtttTTTTT
    kTTdTTTTTTTTTttT
    ktttttUttttttttt
    .kkkkkkkkkkkkkkk
"""
PLANK_MIDDLE = """
    kkkkkkkkkkkkkkkk
    cccccccccccccccc
    TTTtttTTTTTTTTTT
    TTTTTTTTTttttTTT
    tttttttUtttttttt
    kkkkkkkkkkkkkkkk
"""
BLOCK = """
    kkkkkkkkkkkkkkkk
    kwcccccccccccTTk
    kcTTTTTTtcTTTTtk
    kcTTTTTTtTTTcTtk
    kTTTtTTTtTTTTTtk
    ktttttttUttttttk
    kcccTtcccccccTtk
    kcTTTtcTTTTTTTtk
    kTTTTtTTTTtTTTtk
    kTTTTtTTTTTTTTtk
    kttttUttttttttUk
    kccccccccTtcccTk
    kcTTTTTTTTtTTTtk
    kTTtTTTTTTtTTTtk
    ktttttttttUtttUk
    kkkkkkkkkkkkkkkk
"""
# Each half of a conveyor cell. The belt's top runs right and its underside left.
BELT = "wwlldddd llssnnnn"
CONVEYOR = """
    kkkkkkkk ........ ........ kkkkkkkk aaaaaaaa BBBBBBBB BBBBBBBB BBBBBBBB
    BBBBBBBB BBBBBBBB BBBBBBBB bbbbbbbb kkkkkkkk ........ ........ kkkkkkkk
"""
CHEVRON = "YY.. .YY. ..YY ..yy .yy. yy.."
GLUE = """
    ffffffffffffffff
    hwwhhhhhhwwhhhhh
    hhhghhhhghhhhghh
    gggggggggggggggg
    GggggGGGgggggGGG
    fGghGfffGGggGfff
    kffghfeeeffghflk
    kefggfllllfgGfsk
    kefhgflllllfflsk
    kefgGfllllllllsk
    kelfflllllhgllsk
    kellllllllgGllsk
    kedlllllllllldsk
    kellllllllllllsk
    klssssssssssssdk
    kkkkkkkkkkkkkkkk
"""
FAN = """
    kkkkkkkkkkkkkkkk
    kaB..........Bbk
    kaB..........BBk
    kaB..........BBk
    kaB..........BBk
    kaB..........BBk
    kaB..........BBk
    kaaaaaaaaaaaaabk
    kabbbbbwwbbbbbBk
    kabbbbwwwwbbbbBk
    kabbbwwwwwwbbbBk
    kabbwwwBBwwwbbBk
    kabbwwBbbBwwbbBk
    kabbBBbbbbBBbbBk
    kbBBBBBBBBBBBBNk
    kkkkkkkkkkkkkkkk
"""
FAN_BLADES = (
    "wwwNNNNNll wwwwYyllll NeewyolllN NNNNoONNNN NNNNssNNNN NNNssddNNN",
    "NbbNwwNbbN bNlwwwwlNb NbNewweNbN NNNNoONNNN NNNNssNNNN NNNssddNNN",
)
CANNON = """
    kkkkkkkkkk...kkk
    kwellllllsk.kppk
    kelsssssssdkkprk
    kelkkkkkkkkkkrrk
    kekslllllllldrrk
    kklewwweeeeelrRk
    kkslllllllllsrRk
    kkssssssssssdrRk
    kkddddddddddnRRk
    klknnnnnnnnnnRRk
    klskkkkkkkkkkRmk
    klsssssssddkkmmk
    krrwwrrwwrrk.kkk
    krwwrrwwrrwkkk..
    kllRRllRRllRRk..
    kkkkkkkkkkkkkk..
"""
BURNER = """
    ..kkkoYwwYokkk..
    ..kprrrrrrrRRk..
    ...kellssddnk...
    kkkkkkkkkkkkkkkk
    kwellllllllllsdk
    kesnnnnnnnnnnsdk
    klsnnnnrnnnnnsdk
    klsnnnrornrnnsdk
    klsnnroyorrnnsdk
    klsnroyYyornnsdk
    klsnroYwYyornsdk
    kssssssssssssddk
    krrwwrrwwrrwwrrk
    krwwrrwwrrwwrrwk
    kllRRllRRllRRllk
    kkkkkkkkkkkkkkkk
"""
SPIKE_BLOCK = """
    kk.....kk.....kk
    kwkk..kwk...kkwk
    .kwek.kwsk.kwsk.
    .kelskwelskwlsk.
    ..kskkkkkkkksk..
    ...kkpprrrRkk...
    ..kwkprrrrRkwkk.
    kkwekrrwlrRkewwk
    kwwlkrrlsrRklskk
    .kkskrrrrRmksk..
    ...kkRRRRmmkk...
    ..kwkkkkkkkkwk..
    .kwlskwelskelsk.
    .kwsk.kwsk.kssk.
    kwkk...kwk..kkwk
    kk.....kk.....kk
"""
LIFT_DECK = """
    kkkkkkkkkkkkkkkk
    wwwwwwweeeeeeeee
    lldllbaaablldlll
    sssssBbbbBssssss
    dddddddddddddddd
    kkkkkkkkkkkkkkkk
"""
