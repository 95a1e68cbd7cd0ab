from alak_gtp.vectors import *
