/* Tracing and solving. */
#include "module.h"

static size_t list_dark(const void *tracer, size_t index, gridray_point *cells, size_t capacity) {
    (void)index;
    return gridray_tracer_dark(tracer, cells, capacity);
}

static PyObject *beam_of(const void *tracer, size_t i) {
    return Py_BuildValue("NNiNLi", pair_of(gridray_beam_from(tracer, i)),
                         pair_of(gridray_beam_to(tracer, i)), gridray_beam_direction(tracer, i),
                         pair_of(gridray_beam_emitter(tracer, i)),
                         (long long)gridray_beam_follows(tracer, i), gridray_beam_end(tracer, i));
}

static PyObject *finding_of(const void *tracer, size_t i) {
    return Py_BuildValue(
        "iNNN", gridray_finding_kind(tracer, i), pair_of(gridray_finding_at(tracer, i)),
        pair_of(gridray_finding_source(tracer, i)), text_of(gridray_finding_text(tracer, i)));
}

static PyObject *trace_of(const gridray_tracer *tracer, bool won) {
    return Py_BuildValue(
        "NnnnNNN", PyBool_FromLong(won), (Py_ssize_t)gridray_tracer_targets(tracer),
        (Py_ssize_t)gridray_tracer_lit(tracer), (Py_ssize_t)gridray_tracer_cells(tracer),
        cells_listed_by(list_dark, tracer, 0),
        list_of(beam_of, tracer, gridray_tracer_beams(tracer)),
        list_of(finding_of, tracer, gridray_tracer_findings(tracer)));
}

FUNCTION(trace) {
    enum { MOST_FINDINGS = 20 };
    PyObject *given;
    handle *subject;
    point_list entry;
    int direction;
    int in_detail;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "OO&ipO&", &given, as_points, &entry, &direction, &in_detail,
                          as_limits, &limits) ||
        !to_handle(given, 1U << BOARD | 1U << GAME, &subject) ||
        !call_begin(&c, &limits, subject, READS))
        return NULL;
    gridray_tracer *tracer = gridray_tracer_new(c.context);
    gridray_tracer_keep_beams(tracer, in_detail);
    gridray_tracer_explain(tracer, in_detail ? MOST_FINDINGS : 0);
    gridray_outcome outcome = GRIDRAY_FAILED;
    if (tracer && subject->kind == GAME)
        outcome = gridray_game_trace(c.context, subject->pointer, tracer);
    else if (tracer && entry.count)
        outcome = gridray_trace_entering(c.context, tracer, subject->pointer, *entry.items,
                                         (gridray_direction)direction);
    else if (tracer)
        outcome = gridray_trace(c.context, tracer, subject->pointer);
    PyObject *result = call_answered(&c, outcome) ? trace_of(tracer, outcome == GRIDRAY_YES) : NULL;
    gridray_tracer_free(tracer);
    return call_end(&c, result);
}

FUNCTION(best_entry) {
    handle *board;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&", as_board, &board, as_limits, &limits) ||
        !call_begin(&c, &limits, NULL, READS))
        return NULL;
    gridray_tracer *tracer = gridray_tracer_new(c.context);
    gridray_point at = {0, 0};
    gridray_direction direction = GRIDRAY_UP;
    gridray_outcome outcome =
        tracer ? gridray_best_entry(c.context, tracer, board->pointer, &at, &direction)
               : GRIDRAY_FAILED;
    gridray_tracer_free(tracer);
    return call_end(&c, call_answered(&c, outcome) ? Py_BuildValue("Ni", pair_of(at), direction)
                                                   : NULL);
}

static PyObject *move_of(const void *solution, size_t i) {
    return Py_BuildValue("NNiNi", pair_of(gridray_move_at(solution, i)),
                         text_of(gridray_move_cell(solution, i)), gridray_move_clicks(solution, i),
                         PyBool_FromLong(gridray_move_is_placement(solution, i)),
                         gridray_move_shape(solution, i));
}

static size_t list_reason_cells(const void *solver, size_t index, gridray_point *cells,
                                size_t capacity) {
    (void)index;
    return gridray_solver_reason_cells(solver, cells, capacity);
}

/* GRIDRAY_SOLVE_UNIQUE keeps two solutions, and nothing keeps more. */
typedef struct solving {
    gridray_solver *solver;
    size_t kept;
    gridray_board *boards[2]; /* solved */
} solving;

static PyObject *solution_of(const void *source, size_t index) {
    solving *s = (solving *)source;
    const gridray_solution *solution = gridray_solver_solution(s->solver, index);
    gridray_board *board = s->boards[index];
    s->boards[index] = NULL;
    return Py_BuildValue("NN", list_of(move_of, solution, gridray_solution_moves(solution)),
                         board ? new_handle(BOARD, board, NULL) : Py_NewRef(Py_None));
}

/* The solutions come with their boards, unless `level` is NULL. A limit is no error here, since
 * what was found before it is still of use. */
static PyObject *end_solving(call *c, gridray_solver *solver, gridray_outcome outcome,
                             const gridray_board *level) {
    solving s = {solver, 0, {NULL, NULL}};
    for (; outcome != GRIDRAY_FAILED && s.kept < 2 && gridray_solver_solution(solver, s.kept);
         s.kept++) {
        const gridray_solution *solution = gridray_solver_solution(solver, s.kept);
        s.boards[s.kept] = level ? gridray_solution_board(c->context, solution, level) : NULL;
        outcome = level && !s.boards[s.kept] ? GRIDRAY_FAILED : outcome;
    }
    PyObject *result = NULL;
    if (call_succeeded(c, outcome != GRIDRAY_FAILED)) {
        bool exact = false;
        unsigned long long count = gridray_solver_count(solver, &exact);
        result = Py_BuildValue("iKNNiNN", outcome, count, PyBool_FromLong(exact),
                               list_of(solution_of, &s, s.kept), gridray_solver_reason(solver),
                               text_of(gridray_solver_reason_text(solver)),
                               cells_listed_by(list_reason_cells, solver, 0));
    }
    gridray_board_free(s.boards[0]);
    gridray_board_free(s.boards[1]);
    gridray_solver_free(solver);
    return call_end(c, result);
}

/* `index` is the case, for a file in the ball format. */
FUNCTION(solve) {
    PyObject *given;
    handle *subject;
    Py_ssize_t index;
    unsigned flags;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "OnIO&", &given, &index, &flags, as_limits, &limits) ||
        !to_handle(given, 1U << BOARD | 1U << BALL, &subject) ||
        !call_begin(&c, &limits, NULL, READS))
        return NULL;
    gridray_solver *solver = gridray_solver_new(c.context);
    const gridray_board *board = subject->kind == BOARD ? subject->pointer : NULL;
    gridray_outcome outcome =
        !solver ? GRIDRAY_FAILED
        : board ? gridray_solve(c.context, solver, board, flags)
                : gridray_solve_ball(c.context, solver, subject->pointer, (size_t)index, flags);
    return end_solving(&c, solver, outcome, board);
}

FUNCTION(hint) {
    handle *board;
    PyObject *given;
    handle *level = NULL;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&OO&", as_board, &board, &given, as_limits, &limits) ||
        (given != Py_None && !as_board(given, &level)) || !call_begin(&c, &limits, NULL, READS))
        return NULL;
    gridray_solver *solver = gridray_solver_new(c.context);
    gridray_outcome outcome =
        solver ? gridray_hint(c.context, solver, board->pointer, level ? level->pointer : NULL)
               : GRIDRAY_FAILED;
    return end_solving(&c, solver, outcome, NULL);
}

FUNCTION(ball_board) {
    handle *ball;
    Py_ssize_t index;
    call c;
    if (!PyArg_ParseTuple(args, "O&n", as_ball, &ball, &index) ||
        !call_begin(&c, NULL, NULL, READS))
        return NULL;
    return call_end_with_handle(&c, BOARD,
                                gridray_ball_board(c.context, ball->pointer, (size_t)index), NULL);
}

PyMethodDef puzzle_functions[] = {ENTRY(trace), ENTRY(best_entry), ENTRY(solve),
                                  ENTRY(hint),  ENTRY(ball_board), {0}};
