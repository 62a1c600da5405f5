/* ZeroMQ spells this name with capitals, and MinGW does not. */
#include_next <windows.h>
