/* The options of `pack`. */
#ifndef CLI_PACK_OPTIONS_H
#define CLI_PACK_OPTIONS_H

#include "reading_options.h"
#include "session_options.h"

enum { OPTION_OUT = OWN_IDS, OPTION_TITLE, OPTION_CHAPTER, OPTION_FORCE };

#endif
