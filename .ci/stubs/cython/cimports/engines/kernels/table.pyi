from engines.kernels.table import *
