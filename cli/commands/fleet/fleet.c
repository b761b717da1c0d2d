/* The steps of `fleet`, from its options to its plan. */
#include "commands/route/movement.h"
#include "options.h"
#include "picture.h"
#include "print.h"
#include "reading.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool fleet_options_agree(const session *s) {
    const char *travellers = option(s, OPTION_TRAVELLERS)->text;
    const char *picture = given(s, OPTION_OUTPUT) ? option(s, OPTION_OUTPUT)->text : "-";
    const char *map = s->arguments.file_count ? s->arguments.files[0] : "-";
    const char *extension = strrchr(picture, '.');
    if (!given(s, OPTION_TRAVELLERS))
        complain("fleet needs the travellers' starts and goals: give --scen FILE");
    else if (strcmp(travellers, "-") == 0 && strcmp(map, "-") == 0)
        complain("the map and the travellers cannot both come from standard input");
    else if (given(s, OPTION_MOVES) && option(s, OPTION_MOVES)->choice)
        complain("a fleet cannot keep --moves 8: two diagonal steps may cross between cells");
    else if (extension && strcasecmp(extension, ".svg") != 0)
        complain("a plan is drawn as an animation, so -o takes a name that ends in .svg");
    else
        return !refuse_together(&s->arguments, OPTION_CELLS, OPTION_LEGEND) &&
               picture_spares(s, travellers);
    return false;
}

static gridray_outcome set_fleet_rules(const fleet_job *job) {
    session *s = job->s;
    gridray_outcome outcome = set_movement(s, job->map);
    if (outcome == GRIDRAY_YES &&
        !gridray_map_set_rules(s->context, job->map, 4, GRIDRAY_CORNERS_NONE, GRIDRAY_METRIC_STEPS))
        return GRIDRAY_FAILED;
    return outcome;
}

static void note_uneven_costs(const fleet_job *job) {
    double usual = INFINITY;
    for (int32_t y = 0; y < gridray_map_height(job->map); y++)
        for (int32_t x = 0; x < gridray_map_width(job->map); x++) {
            double cost = gridray_map_own_cost(job->map, (gridray_point){x, y});
            if (isfinite(cost) && isfinite(usual) && cost != usual) {
                fprintf(stderr,
                        "%s: note: in a fleet every move takes one time step, whatever "
                        "its cell costs\n",
                        job->s->reading->name);
                return;
            }
            usual = fmin(usual, cost);
        }
}

static bool read_fleet(fleet_job *job) {
    session *s = job->s;
    input file;
    if (!input_open(&file, option(s, OPTION_TRAVELLERS)->text))
        return false;
    uint64_t rows = option(s, OPTION_AGENTS)->count;
    s->reading = &file;
    job->fleet =
        gridray_fleet_read(s->context, file.data, file.size, gridray_map_traveller(job->map),
                           rows < SIZE_MAX ? (size_t)rows : SIZE_MAX);
    if (!job->fleet)
        report_error(s);
    s->reading = NULL;
    input_close(&file);
    return job->fleet != NULL;
}

/* There is a plan by now, so whatever stops this is no reason for status 3. */
static gridray_outcome improve_plan(const fleet_job *job) {
    session *s = job->s;
    uint64_t threads = option(s, OPTION_THREADS)->count;
    s->deadline = fmin(s->deadline, seconds_now() + option(s, OPTION_IMPROVE)->number);
    gridray_outcome outcome =
        must_stop(s) ? GRIDRAY_LIMIT
                     : gridray_fleet_improve(s->context, job->fleet,
                                             threads < INT32_MAX ? (int32_t)threads : INT32_MAX);
    if (heed_interrupt())
        complain("stopped by Ctrl-C; this is the best plan so far");
    if (outcome != GRIDRAY_FAILED)
        return GRIDRAY_YES;
    if (!gridray_fleet_sum_of_costs(job->fleet))
        return GRIDRAY_FAILED;
    complain("%s; this is the best plan so far", gridray_error_message(s->context));
    return GRIDRAY_YES;
}

static gridray_outcome plan_fleet(fleet_job *job) {
    session *s = job->s;
    note_uneven_costs(job);
    gridray_outcome outcome = set_fleet_rules(job);
    if (outcome == GRIDRAY_YES && !read_fleet(job))
        return GRIDRAY_FAILED;
    catch_interrupts();
    double began = seconds_now();
    if (outcome == GRIDRAY_YES)
        outcome = gridray_fleet_plan(s->context, job->fleet);
    if (outcome == GRIDRAY_YES && given(s, OPTION_IMPROVE))
        outcome = improve_plan(job);
    job->seconds = seconds_now() - began;
    return conclude(s, outcome) == GRIDRAY_FAILED ? outcome : print_fleet(job, outcome);
}

gridray_outcome run_fleet(session *s) {
    if (!fleet_options_agree(s))
        return GRIDRAY_FAILED;
    fleet_job job = {.s = s};
    gridray_board *board = NULL;
    input file;
    gridray_outcome outcome = open_operand(s, 0, &file) && read_world(s, &file, &board, &job.map) &&
                                      movement_suits(s, job.map)
                                  ? plan_fleet(&job)
                                  : GRIDRAY_FAILED;
    gridray_fleet_free(job.fleet);
    gridray_map_free(job.map);
    gridray_board_free(board);
    input_close(&file);
    s->reading = NULL;
    return outcome;
}
