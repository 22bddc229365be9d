id: math
