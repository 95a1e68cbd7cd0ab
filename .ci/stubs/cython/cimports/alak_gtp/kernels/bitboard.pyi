from alak_gtp.kernels.bitboard import *
