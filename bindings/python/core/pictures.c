/* Pictures of boards, maps and fields. */
#include "module.h"

enum { SVG, PNG, TEXT };

typedef struct scene {
    handle *subject;
    point_list path;
    byte_list line; /* of gridray_position */
    point_list entry;
    int direction;
} scene;

static gridray_picture *new_picture(gridray_context *context, const scene *s) {
    const handle *subject = s->subject;
    const handle *grid = subject->kind == FIELD ? subject->owner->owner : subject;
    gridray_picture *picture = grid->kind == MAP ? gridray_picture_of_map(context, grid->pointer)
                                                 : gridray_picture_of_board(context, grid->pointer);
    if (picture &&
        (subject == grid || gridray_picture_set_field(context, picture, subject->pointer)) &&
        (!s->path.count ||
         gridray_picture_set_path(context, picture, s->path.items, s->path.count)) &&
        (!s->line.size ||
         gridray_picture_set_line(context, picture, (const gridray_position *)s->line.data,
                                  s->line.size / sizeof(gridray_position))) &&
        (!s->entry.count || gridray_picture_set_entry(context, picture, *s->entry.items,
                                                      (gridray_direction)s->direction)))
        return picture;
    gridray_picture_free(picture);
    return NULL;
}

/* Gives bytes, whatever the form. */
FUNCTION(draw) {
    PyObject *given;
    scene s;
    int form;
    unsigned flags;
    int columns;
    call c;
    if (!PyArg_ParseTuple(args, "OO&O&O&iiIi", &given, as_points, &s.path, as_bytes, &s.line,
                          as_points, &s.entry, &s.direction, &form, &flags, &columns) ||
        !to_handle(given, 1U << BOARD | 1U << MAP | 1U << FIELD, &s.subject) ||
        !call_begin(&c, NULL, s.subject, s.subject->kind == FIELD ? CHANGES : READS))
        return NULL;
    gridray_picture *picture = new_picture(c.context, &s);
    size_t size = 0;
    char *bytes = NULL;
    if (picture && form == PNG) {
        bytes = gridray_picture_png(c.context, picture, flags, &size);
    } else if (picture) {
        bytes = form == SVG ? gridray_picture_svg(c.context, picture, flags)
                            : gridray_picture_text(c.context, picture, flags, columns);
        size = bytes ? strlen(bytes) : 0;
    }
    gridray_picture_free(picture);
    return call_end_with_bytes(&c, bytes, size);
}

PyMethodDef picture_functions[] = {ENTRY(draw), {0}};
