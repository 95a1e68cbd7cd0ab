from alak_gtp.game.kernels.bitboard import *
