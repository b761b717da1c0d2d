/* Reads a level from text, follows its beam, and tells which targets stay dark. */
#include <gridray/gridray.h>

#include <stdio.h>
#include <string.h>

static const char level[] = "> . 1 @ *\n"
                            "1 * . . @\n";

int main(void) {
    gridray_context *context = gridray_context_new();
    gridray_board *board = gridray_board_read(context, level, strlen(level), NULL);
    gridray_tracer *tracer = board ? gridray_tracer_new(context) : NULL;
    gridray_outcome outcome = tracer ? gridray_trace(context, tracer, board) : GRIDRAY_FAILED;

    if (outcome == GRIDRAY_FAILED) {
        fprintf(stderr, "%u:%u: %s\n", gridray_error_line(context), gridray_error_column(context),
                gridray_error_message(context));
    } else {
        printf("%s: %zu of %zu targets lit\n", outcome == GRIDRAY_YES ? "won" : "not won",
               gridray_tracer_lit(tracer), gridray_tracer_targets(tracer));
        gridray_point dark;
        if (gridray_tracer_dark(tracer, &dark, 1) > 0)
            printf("the first dark one is at %d,%d\n", dark.x, dark.y);
    }

    gridray_tracer_free(tracer);
    gridray_board_free(board);
    gridray_context_free(context);
    return outcome == GRIDRAY_FAILED;
}
