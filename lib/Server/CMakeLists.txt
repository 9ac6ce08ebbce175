warplint_library(Server DEPENDS Core Cache Report Project Driver)
