/* The YAML half of a ROS map. */
#ifndef GR_FORMAT_ROS_YAML_H
#define GR_FORMAT_ROS_YAML_H

#include "format/map_formats.h"

typedef enum gr_ros_mode { GR_ROS_TRINARY, GR_ROS_SCALE, GR_ROS_RAW } gr_ros_mode;

typedef struct gr_ros_settings {
    char *image; /* free it with gridray_free, after a failure too */
    gr_place image_place;
    double resolution;
    double origin[3]; /* x, y and yaw */
    double occupied_thresh, free_thresh;
    bool negate;
    gr_ros_mode mode;
} gr_ros_settings;

bool gr_read_ros_settings(gridray_context *context, const gr_text *text, gr_ros_settings *settings);

#endif
