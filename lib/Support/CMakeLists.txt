warplint_library(Support)
