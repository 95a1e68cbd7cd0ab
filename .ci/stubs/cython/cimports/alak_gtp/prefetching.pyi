from alak_gtp.prefetching import *
