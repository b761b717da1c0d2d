/* Fleets. */
#include "module.h"

/* With a file's text, it has a member for each row. */
FUNCTION(fleet_new) {
    handle *t;
    byte_list text;
    Py_ssize_t rows;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&n", as_traveller, &t, as_bytes, &text, &rows) ||
        !call_begin(&c, NULL, t, READS))
        return NULL;
    return call_end_with_handle(
        &c, FLEET,
        text.data ? gridray_fleet_read(c.context, text.data, text.size, t->pointer, (size_t)rows)
                  : gridray_fleet_new(c.context, t->pointer),
        t);
}

/* Gives the number of the last. */
FUNCTION(fleet_add) {
    handle *fleet;
    point_list starts;
    point_list goals;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_fleet, &fleet, as_points, &starts, as_points,
                          &goals) ||
        !require(starts.count == goals.count, "a goal for each start") ||
        !call_begin(&c, NULL, fleet, CHANGES))
        return NULL;
    size_t member = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < starts.count; i++)
        ok = gridray_fleet_add(c.context, fleet->pointer, starts.items[i], goals.items[i], &member);
    return call_end(&c, call_succeeded(&c, ok) ? PyLong_FromSize_t(member) : NULL);
}

/* With no goal, it removes the member. */
FUNCTION(fleet_set_goal) {
    handle *fleet;
    Py_ssize_t member;
    point_list goal;
    call c;
    if (!PyArg_ParseTuple(args, "O&nO&", as_fleet, &fleet, &member, as_points, &goal) ||
        !call_begin(&c, NULL, fleet, CHANGES))
        return NULL;
    return call_end_with_none(
        &c, goal.count
                ? gridray_fleet_set_goal(c.context, fleet->pointer, (size_t)member, *goal.items)
                : gridray_fleet_remove(c.context, fleet->pointer, (size_t)member));
}

static size_t list_members(const void *fleet, size_t wants_goals, gridray_point *cells,
                           size_t capacity) {
    for (size_t i = 0; i < capacity; i++)
        cells[i] = wants_goals ? gridray_fleet_goal(fleet, i) : gridray_fleet_position(fleet, i);
    return gridray_fleet_size(fleet);
}

FUNCTION(fleet_members) {
    handle *fleet;
    int wants_goals;
    call c;
    if (!PyArg_ParseTuple(args, "O&p", as_fleet, &fleet, &wants_goals) ||
        !call_begin(&c, NULL, fleet, READS))
        return NULL;
    return call_end(&c, call_succeeded(&c, true)
                            ? cells_listed_by(list_members, fleet->pointer, (size_t)wants_goals)
                            : NULL);
}

static size_t list_member_path(const void *fleet, size_t member, gridray_point *cells,
                               size_t capacity) {
    return gridray_fleet_path(fleet, member, cells, capacity);
}

static PyObject *member_path(const void *fleet, size_t member) {
    return cells_listed_by(list_member_path, fleet, member);
}

static PyObject *plan_of(const gridray_fleet *fleet) {
    return Py_BuildValue("KKKN", (unsigned long long)gridray_fleet_sum_of_costs(fleet),
                         (unsigned long long)gridray_fleet_makespan(fleet),
                         (unsigned long long)gridray_fleet_lower_bound(fleet),
                         list_of(member_path, fleet, gridray_fleet_size(fleet)));
}

FUNCTION(fleet_plan) {
    handle *fleet;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&", as_fleet, &fleet, as_limits, &limits) ||
        !call_begin(&c, &limits, fleet, CHANGES))
        return NULL;
    gridray_outcome outcome = gridray_fleet_plan(c.context, fleet->pointer);
    if (!call_answered(&c, outcome))
        return call_end(&c, NULL);
    return call_end(&c, outcome == GRIDRAY_YES ? plan_of(fleet->pointer) : Py_NewRef(Py_None));
}

/* A limit is how this usually ends, and so no error. */
FUNCTION(fleet_improve) {
    handle *fleet;
    int threads;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&iO&", as_fleet, &fleet, &threads, as_limits, &limits) ||
        !call_begin(&c, &limits, fleet, CHANGES))
        return NULL;
    bool ok = gridray_fleet_improve(c.context, fleet->pointer, threads) != GRIDRAY_FAILED;
    return call_end(&c, call_succeeded(&c, ok) ? plan_of(fleet->pointer) : NULL);
}

FUNCTION(fleet_step) {
    handle *fleet;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&", as_fleet, &fleet, as_limits, &limits) ||
        !call_begin(&c, &limits, fleet, CHANGES))
        return NULL;
    return call_end_with_answer(&c, gridray_fleet_step(c.context, fleet->pointer));
}

FUNCTION(fleet_svg) {
    handle *fleet;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_fleet, &fleet) || !call_begin(&c, NULL, fleet, READS))
        return NULL;
    return call_end_with_text(&c, gridray_fleet_svg(c.context, fleet->pointer));
}

PyMethodDef fleet_functions[] = {ENTRY(fleet_new),     ENTRY(fleet_add),  ENTRY(fleet_set_goal),
                                 ENTRY(fleet_members), ENTRY(fleet_plan), ENTRY(fleet_improve),
                                 ENTRY(fleet_step),    ENTRY(fleet_svg),  {0}};
