from engines.kernels.playouts import *
