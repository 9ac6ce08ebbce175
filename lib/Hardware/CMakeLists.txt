warplint_library(Hardware DEPENDS Core)
