/* Shadow casting, one quadrant at a time and a row at a time.
 *
 * Within a quadrant, columns and rows count away from the eye, whose own cell is 0,0. A run of
 * blocked cells from column a up to b in row j hides the slopes from that of vertex a,j+1 to that
 * of vertex b,j. Those two are also the only vertices of the run that sight can touch at a tangent.
 */
#include "route/anyangle/visibility.h"

/* From the eye to a vertex, in half cells. Its slope is across / along. */
typedef struct sight_ray {
    int32_t across, along;
} sight_ray;

/* The slopes strictly between two rays, which are clear as far as the near side of a row. */
struct gr_cone {
    sight_ray low, high;
    int32_t row;
};

typedef struct quadrant {
    const uint64_t *words;
    ptrdiff_t origin, row_step; /* the bit of cell 0,0, and from one row to the next */
    gr_locus eye;
    gridray_point way;
    int32_t inset; /* 1 if the eye is a centre, and so half a cell past vertex 0,0 */
    bool passes_pinches;
} quadrant;

void gr_view_from_release(gr_view_from *view) {
    gridray_free(view->corners.items);
    gridray_free(view->cones.items);
    gridray_free(view->lit.items);
}

enum { SIGHT_WINDOW = 56 };

/* How many cells in a line, from `bit` on in the direction of `sign`, are open (or blocked, if
 * `open` is false). It counts no further than SIGHT_WINDOW. */
GR_INLINE int32_t like_cells(const uint64_t *words, ptrdiff_t bit, int32_t sign, bool open) {
    uint64_t window;
    memcpy(&window, (const uint8_t *)words + (bit >> 3) - (sign > 0 ? 0 : 7), sizeof window);
    window = open ? ~window : window;
    if (sign > 0)
        return (int32_t)gr_lowest_bit(window >> (bit & 7) | UINT64_C(1) << SIGHT_WINDOW);
    return 63 - (int32_t)gr_highest_bit(window << (7 - (bit & 7)) | 1U << (63 - SIGHT_WINDOW));
}

/* The same, as far as `limit`. */
static int32_t like_cells_up_to(const uint64_t *words, ptrdiff_t bit, int32_t sign, bool open,
                                int32_t limit) {
    int32_t count = 0;
    for (int32_t more = SIGHT_WINDOW; more == SIGHT_WINDOW && count < limit; count += more)
        more = like_cells(words, bit + (ptrdiff_t)sign * count, sign, open);
    return GR_MIN(count, limit);
}

static gridray_point cell_toward(gr_locus locus, gridray_point way) {
    return (gridray_point){(locus.x - (way.x < 0)) >> 1, (locus.y - (way.y < 0)) >> 1};
}

static bool open_toward(const gridray_traveller *t, gr_locus locus, int32_t x, int32_t y) {
    return gr_is_open(t, cell_toward(locus, (gridray_point){x, y}));
}

enum { WALL_NW = 1, WALL_NE = 2, WALL_SW = 4, WALL_SE = 8 };

static unsigned walls_round(const gridray_traveller *t, gr_locus vertex) {
    return (open_toward(t, vertex, -1, -1) ? 0U : WALL_NW) |
           (open_toward(t, vertex, 1, -1) ? 0U : WALL_NE) |
           (open_toward(t, vertex, -1, 1) ? 0U : WALL_SW) |
           (open_toward(t, vertex, 1, 1) ? 0U : WALL_SE);
}

static bool passes_pinches(const gridray_traveller *t) {
    return t->rules.corners == GRIDRAY_CORNERS_ANY;
}

bool gr_is_corner(const gridray_traveller *t, gr_locus vertex) {
    unsigned walls = walls_round(t, vertex);
    if (walls == (WALL_NW | WALL_SE) || walls == (WALL_NE | WALL_SW))
        return passes_pinches(t);
    return walls && !(walls & (walls - 1));
}

gr_fan_shape gr_shape_of_fan(const gridray_traveller *t, gr_locus corner, bool down) {
    unsigned walls = walls_round(t, corner);
    bool rises_eastward = walls & (WALL_NW | WALL_SE);
    bool wall_is_below = walls & (WALL_SW | WALL_SE);
    gr_fan_wall wall = wall_is_below == down ? GR_UPRIGHT_WALL : GR_LEVEL_WALL;
    return (gr_fan_shape){{rises_eastward == down ? -1 : 1, down ? 1 : -1},
                          walls & (walls - 1) ? GR_PINCH : wall};
}

bool gr_is_shut_in(const gridray_traveller *t, gr_locus end) {
    return !(end.x & 1) && !passes_pinches(t) && walls_round(t, end) == (WALL_NE | WALL_SW);
}

static quadrant quadrant_at(const gridray_traveller *t, gr_locus eye, gridray_point way) {
    return (quadrant){t->open.words,
                      (ptrdiff_t)gr_row_bit(&t->grid, cell_toward(eye, way)),
                      way.y * (ptrdiff_t)t->grid.row_bits,
                      eye,
                      way,
                      eye.x & 1,
                      passes_pinches(t)};
}

GR_INLINE sight_ray ray_to(const quadrant *q, int32_t column, int32_t row) {
    return (sight_ray){2 * column - q->inset, 2 * row - q->inset};
}

GR_INLINE bool slopes_less(sight_ray a, sight_ray b) {
    return (int64_t)a.across * b.along < (int64_t)b.across * a.along;
}

/* A slope in fixed point, rounded up. A ray's parts are below 2^21, so after `along` half cells it
 * is out by less than 2^-21, while the true place is a whole number or at least that far below the
 * next. The column that it gives is therefore exact. */
enum { SLOPE_BITS = 42 };
_Static_assert(2 * GRIDRAY_MAX_SIDE + 4 < 1 << SLOPE_BITS / 2, "slopes must be exact");

GR_INLINE uint64_t fixed_slope(sight_ray ray) {
    return (((uint64_t)ray.across << SLOPE_BITS) + (uint64_t)ray.along - 1) / (uint64_t)ray.along;
}

GR_INLINE int32_t column_at(const quadrant *q, uint64_t slope, int32_t row) {
    uint64_t across = slope * (uint64_t)(2 * row - q->inset) >> SLOPE_BITS;
    return (int32_t)((across + (uint64_t)q->inset) >> 1);
}

/* The caller has made room. */
GR_INLINE void add_sighting(const quadrant *q, sight_ray ray, gr_fan_wall wall,
                            gr_view_from *view) {
    gr_locus at = {q->eye.x + q->way.x * ray.across, q->eye.y + q->way.y * ray.along};
    view->corners.items[view->corners.count++] =
        (gr_sighting){at, gr_bearing(wall, q->eye, at), q->way.y > 0};
}

/* Sight passes before a run of blocked cells. `beyond` is the cell past the vertex that it touches.
 */
GR_INLINE void touch_near_end(const quadrant *q, int32_t sign, ptrdiff_t beyond, sight_ray ray,
                              gr_view_from *view) {
    bool pinched = !gr_bit(q->words, (size_t)(beyond - sign));
    if (gr_bit(q->words, (size_t)beyond) && (!pinched || q->passes_pinches))
        add_sighting(q, ray, pinched ? GR_PINCH : GR_LEVEL_WALL, view);
}

/* The first column from `column` on that is not open (or not blocked), or else any that lies past
 * the ray where that meets the near side of `row`. */
GR_INLINE int32_t end_of_run(const quadrant *q, int32_t sign, ptrdiff_t line, int32_t column,
                             bool open, sight_ray high, int32_t row) {
    int32_t more;
    do {
        more = like_cells(q->words, line + (ptrdiff_t)sign * column, sign, open);
        column += more;
    } while (more == SIGHT_WINDOW && slopes_less(ray_to(q, column, row), high));
    return column;
}

/* The places from `first` to `last` half cells across, of the kind that lies so far along. */
static bool add_lit_run(gridray_context *context, const quadrant *q, int32_t along, int32_t first,
                        int32_t last, gr_view_from *view) {
    first += (first ^ along) & 1;
    last -= (last ^ along) & 1;
    gr_lit_run run = {q->eye.x + (q->way.x > 0 ? first : -last),
                      q->eye.x + (q->way.x > 0 ? last : -first), q->eye.y + q->way.y * along};
    return first > last || GR_PUSH(context, view->lit, run);
}

/* What a cone lights in a row: the vertices on its near side, the centres before the
 * column `wall`, and the vertex at which that cuts the cone short. */
static bool light_row(gridray_context *context, const quadrant *q, gr_cone cone, int32_t wall,
                      gr_view_from *view) {
    for (int32_t centres = 0; centres < 2; centres++) {
        int32_t along = 2 * cone.row - q->inset + centres;
        int64_t first = (int64_t)cone.low.across * along / cone.low.along + 1;
        int64_t last = ((int64_t)cone.high.across * along - 1) / cone.high.along;
        if (centres)
            last = GR_MIN(last, 2 * wall - q->inset);
        if (first <= last && !add_lit_run(context, q, along, (int32_t)first, (int32_t)last, view))
            return false;
    }
    sight_ray near = ray_to(q, wall, cone.row + 1);
    return !slopes_less(cone.low, near) || !slopes_less(near, cone.high) ||
           add_lit_run(context, q, near.along, near.across, near.across, view);
}

/* Follows a cone until it is dark. Where a run splits it, the lower part waits in `view`. */
GR_INLINE bool follow_cone(gr_budget *budget, const quadrant *q, int32_t sign, gr_cone cone,
                           gr_view_from *view) {
    uint64_t slope = fixed_slope(cone.low);
    int32_t widest = view->depth.x;
    int32_t row = cone.row;
    for (ptrdiff_t line = q->origin + row * q->row_step;;) {
        int32_t wall =
            end_of_run(q, sign, line, column_at(q, slope, row), true, cone.high, row + 1);
        widest = GR_MAX(widest, wall);
        if (view->wants_lit &&
            !light_row(budget->context, q, (gr_cone){cone.low, cone.high, row}, wall, view))
            return false;
        sight_ray near = ray_to(q, wall, row + 1);
        if (slopes_less(near, cone.high)) {
            if (!GR_RESERVE(budget->context, view->corners, view->corners.count + 2))
                return false;
            sight_ray far = ray_to(q, end_of_run(q, sign, line, wall, false, cone.high, row), row);
            bool passes_before = slopes_less(cone.low, near);
            if (passes_before)
                touch_near_end(q, sign, line + q->row_step + (ptrdiff_t)sign * wall, near, view);
            if (slopes_less(far, cone.high)) {
                add_sighting(q, far, GR_UPRIGHT_WALL, view);
                if (passes_before &&
                    !GR_PUSH(budget->context, view->cones, (gr_cone){cone.low, near, row + 1}))
                    return false;
                cone.low = far;
                slope = fixed_slope(far);
                continue;
            }
            if (!passes_before)
                break;
            cone.high = near;
        }
        row++;
        line += q->row_step;
    }
    view->depth = (gridray_point){widest, GR_MAX(view->depth.y, row)};
    return gr_spend(budget, 1 + (uint64_t)(row - cone.row) / 16);
}

/* `sign` is way.x, as a constant. */
GR_INLINE bool cast_shadows(gr_budget *budget, const quadrant *q, int32_t sign, gr_cone cone,
                            gr_view_from *view) {
    view->cones.count = 0;
    while (follow_cone(budget, q, sign, cone, view)) {
        if (!view->cones.count)
            return true;
        cone = view->cones.items[--view->cones.count];
    }
    return false;
}

static const gr_cone whole_quadrant = {{0, 1}, {1, 0}, 1};

/* The first row is a case of its own, since the eye is in it. */
static bool look_into_quadrant(gr_budget *budget, const quadrant *q, gr_cone cone,
                               gr_view_from *view) {
    gridray_context *context = budget->context;
    int32_t sign = q->way.x;
    int32_t wall = like_cells_up_to(q->words, q->origin, sign, true, INT32_MAX);
    sight_ray near = ray_to(q, wall, 1);
    view->depth = (gridray_point){wall, 0};
    if (!GR_RESERVE(context, view->corners, view->corners.count + 1) ||
        (view->wants_lit && !(add_lit_run(context, q, near.along - 1, 0, near.across, view) &&
                              add_lit_run(context, q, near.along, near.across, near.across, view))))
        return false;
    if (!slopes_less(cone.low, near))
        return true;
    if (slopes_less(near, cone.high)) {
        touch_near_end(q, sign, q->origin + q->row_step + (ptrdiff_t)sign * wall, near, view);
        cone.high = near;
    }
    return sign > 0 ? cast_shadows(budget, q, 1, cone, view)
                    : cast_shadows(budget, q, -1, cone, view);
}

/* How many cells one can go along an axis before the cells on either hand change; 0 if both are
 * blocked. From a centre they are the same cells. */
static int32_t clear_along_axis(const gridray_traveller *t, gr_locus from, gridray_point way) {
    const uint64_t *words = way.x ? t->open.words : t->open_columns.words;
    size_t hands[2];
    for (int32_t i = 0; i < 2; i++)
        hands[i] = way.x ? gr_row_bit(&t->grid, cell_toward(from, (gridray_point){way.x, -i}))
                         : gr_column_bit(&t->grid, cell_toward(from, (gridray_point){-i, way.y}));
    bool first_open = gr_bit(words, hands[0]);
    size_t other = hands[first_open];
    int32_t sign = way.x + way.y;
    int32_t clear = like_cells_up_to(words, (ptrdiff_t)hands[!first_open], sign, true, INT32_MAX);
    return like_cells_up_to(words, (ptrdiff_t)other, sign, gr_bit(words, other), clear);
}

static bool look_along_axis(gridray_context *context, const gridray_traveller *t, gr_locus vertex,
                            gridray_point way, gr_view_from *view) {
    int32_t cells = clear_along_axis(t, vertex, way);
    gr_locus at = {vertex.x + 2 * cells * way.x, vertex.y + 2 * cells * way.y};
    if (!cells || !gr_is_corner(t, at))
        return true;
    bool down = way.x ? gr_shape_of_fan(t, at, true).way.x == way.x : way.y > 0;
    uint16_t bearing = gr_bearing(gr_shape_of_fan(t, at, down).wall, vertex, at);
    return GR_PUSH(context, view->corners, (gr_sighting){at, bearing, down});
}

static bool light_axes(gridray_context *context, const gridray_traveller *t, const quadrant *q,
                       gr_view_from *view) {
    if (!view->wants_lit)
        return true;
    int32_t columns = clear_along_axis(t, q->eye, (gridray_point){q->way.x, 0}) - q->inset;
    int32_t rows = clear_along_axis(t, q->eye, (gridray_point){0, q->way.y}) - q->inset;
    bool ok = add_lit_run(context, q, 0, 2, 2 * columns, view);
    for (int32_t row = 1; ok && row <= rows; row++)
        ok = add_lit_run(context, q, 2 * row, 0, 0, view);
    return ok;
}

bool gr_look_into_fan(gr_budget *budget, const gridray_traveller *t, gr_locus corner,
                      gr_fan_shape shape, uint32_t limit, gr_view_from *view) {
    gridray_context *context = budget->context;
    quadrant q = quadrant_at(t, corner, shape.way);
    gr_cone cone = whole_quadrant;
    bool whole = limit >= GR_WIDEST_BEARING || shape.wall == GR_PINCH;
    int32_t rest = GR_WIDEST_BEARING - (int32_t)limit;
    GR_ASSERT(limit > 0);
    if (!whole && shape.wall == GR_LEVEL_WALL)
        cone.low = (sight_ray){rest, (int32_t)limit};
    else if (!whole)
        cone.high = (sight_ray){(int32_t)limit, rest};
    view->corners.count = view->lit.count = 0;
    if ((whole || shape.wall == GR_LEVEL_WALL) &&
        !look_along_axis(context, t, corner, (gridray_point){shape.way.x, 0}, view))
        return false;
    if ((whole || shape.wall == GR_UPRIGHT_WALL) &&
        !look_along_axis(context, t, corner, (gridray_point){0, shape.way.y}, view))
        return false;
    return light_axes(context, t, &q, view) && look_into_quadrant(budget, &q, cone, view);
}

bool gr_look_around(gr_budget *budget, const gridray_traveller *t, gr_locus end,
                    gr_view_from *view) {
    static const gridray_point quadrants[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const gridray_point axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (gr_is_shut_in(t, end))
        return gr_look_into_fan(budget, t, end, (gr_fan_shape){quadrants[0], GR_PINCH},
                                GR_WHOLE_FAN, view);
    view->corners.count = view->lit.count = 0;
    for (size_t i = 0; i < GR_COUNT(quadrants); i++) {
        quadrant q = quadrant_at(t, end, quadrants[i]);
        if (gr_bit(q.words, (size_t)q.origin) &&
            !(light_axes(budget->context, t, &q, view) &&
              look_into_quadrant(budget, &q, whole_quadrant, view)))
            return false;
        if (!(end.x & 1) && !look_along_axis(budget->context, t, end, axes[i], view))
            return false;
    }
    return true;
}

/* Every cell that the line touches between its ends must be open, if only at a vertex. */
static bool slant_is_clear(const quadrant *q, sight_ray ray) {
    uint64_t slope = fixed_slope(ray);
    int32_t last_row = (ray.along + q->inset - 1) / 2;
    int32_t first = 0;
    for (int32_t row = 0; row <= last_row; row++) {
        int32_t last =
            row < last_row ? column_at(q, slope, row + 1) : (ray.across + q->inset - 1) / 2;
        ptrdiff_t bit = q->origin + row * q->row_step + (ptrdiff_t)q->way.x * first;
        if (like_cells_up_to(q->words, bit, q->way.x, true, last - first + 1) <= last - first)
            return false;
        first = last - !slopes_less(ray_to(q, last, row + 1), ray);
    }
    return true;
}

bool gr_ends_see_each_other(const gridray_traveller *t, gr_locus a, gr_locus b) {
    gridray_point way = {(b.x > a.x) - (b.x < a.x), (b.y > a.y) - (b.y < a.y)};
    sight_ray ray = {abs(b.x - a.x), abs(b.y - a.y)};
    if (gr_same_point(a, b))
        return true;
    if (((way.x < 0 || way.y < 0) && gr_is_shut_in(t, a)) ||
        ((way.x > 0 || way.y > 0) && gr_is_shut_in(t, b)))
        return false;
    if (!way.x || !way.y)
        return 2 * clear_along_axis(t, a, way) - (a.x & 1) >= ray.across + ray.along;
    quadrant q = quadrant_at(t, a, way);
    return slant_is_clear(&q, ray);
}
