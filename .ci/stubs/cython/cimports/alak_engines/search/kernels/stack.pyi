from alak_engines.search.kernels.stack import *
