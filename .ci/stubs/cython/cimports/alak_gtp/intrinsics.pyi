from alak_gtp.intrinsics import *
