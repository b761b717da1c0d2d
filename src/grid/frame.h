#ifndef GR_GRID_FRAME_H
#define GR_GRID_FRAME_H

#include <gridray/frame.h>

/* Where a map lies in the world: its bottom left corner, and how far it is turned about that. */
typedef struct gr_frame {
    double resolution; /* 0 if the map has no frame */
    double x, y, cos_yaw, sin_yaw;
} gr_frame;

#endif
