#ifndef GR_BOOKLET_STYLE_H
#define GR_BOOKLET_STYLE_H

/* The booklet's style sheet. */
extern const char gr_booklet_style[];

#endif
