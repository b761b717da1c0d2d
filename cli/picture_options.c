#include "picture_options.h"

const option_spec picture_options[] = {
    {OPTION_OUTPUT, "output", TEXT, "FILE", "draw into a .svg or .png file; - prints only the SVG",
     'o'},
    {OPTION_SHOW, "show", FLAG, NULL, "draw as text, in colour on a terminal", 0},
    {0},
};

const option_spec case_options[] = {
    {OPTION_CASE, "case", COUNT, "N", "the case of the ball format to draw (default 1)", 0},
    {0},
};
