/* Packs: how long they take, and whether a plain search agrees with their difficulty. */
#include "child.h"
#include "reference/follow.h"
#include "reference/level_text.h"
#include "sections.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 9, HARDEST = 5, SAMPLE = 100 };

static const char *const kind_names[] = {"turn", "place", "ball", "maze"};

/* `source` is two options, with their values. */
static double time_tool(const char *const source[4]) {
    char folder[PATH_MAX + 16];
    snprintf(folder, sizeof folder, "%s-pack", scratch_input());
    const char *make[] = {GRIDRAY_CLI_PATH, "generate", "--out",   folder, source[0],
                          source[1],        source[2],  source[3], NULL};
    const char *remove[] = {"rm", "-r", folder, NULL};
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        double start = now();
        if (run_child(make, 0).status != 0)
            die("gridray made no pack with %s %s", source[0], source[1]);
        record_pass(&timings, now() - start);
        run_child(remove, 0);
    }
    return timings.best;
}

/* The example, with a zero added to the count of each chapter. */
static void write_larger_campaign(const char *path) {
    size_t size = 0;
    char *text = read_file(EXAMPLE_CAMPAIGN_PATH, &size);
    FILE *file = fopen(path, "w");
    if (!file)
        die("cannot write %s", path);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
        fprintf(file, "%s%s\n", line, strstr(line, "levels:") == line ? "0" : "");
    if (fclose(file) != 0)
        die("cannot write %s", path);
    free(text);
}

static void print_times(const char *name, double small, double large) {
    printf("| %s | %s | %s | %.1f× |\n", name, duration(small).text, duration(large).text,
           large / small);
}

static void time_packs(void) {
    puts("Elapsed time of the tool on all cores, with every file written. Levels are 9×9, except "
         "in the campaign.\n");
    start_table("| pack | 60 levels | 600 levels | ratio |");
    write_larger_campaign(scratch_input());
    print_times("the example campaign",
                time_tool((const char *[4]){"--campaign", EXAMPLE_CAMPAIGN_PATH}),
                time_tool((const char *[4]){"--campaign", scratch_input()}));
    for (size_t kind = 0; kind < COUNT_OF(kind_names); kind++)
        print_times(kind_names[kind],
                    time_tool((const char *[4]){"--kind", kind_names[kind], "--count", "60"}),
                    time_tool((const char *[4]){"--kind", kind_names[kind], "--count", "600"}));
}

static double plain_effort(gridray_level_kind kind, int32_t difficulty) {
    gridray_context *context = new_context();
    gridray_recipe *recipe = gridray_recipe_new(context, kind, SIDE, SIDE, 1);
    gridray_pack *pack = recipe ? gridray_pack_new(context) : NULL;
    if (!pack || !gridray_recipe_set(context, recipe, GRIDRAY_SETTING_DIFFICULTY, difficulty) ||
        gridray_generate(context, pack, recipe, 1, SAMPLE, 0) != GRIDRAY_YES)
        die_of(context);
    struct geometric_mean steps = {0};
    for (size_t i = 0; i < SAMPLE; i++) {
        ref_level level = ref_level_parse(gridray_pack_level(pack, i));
        ref_effort effort = kind == GRIDRAY_KIND_MAZE ? ref_flood(&level) : ref_follow(&level, 2);
        if (effort.solutions != 1)
            report_wrong_answer("%s has %ld solutions", gridray_pack_id(pack, i), effort.solutions);
        add_to_mean(&steps, (double)effort.steps_to_first);
        ref_level_free(&level);
    }
    gridray_pack_free(pack);
    gridray_recipe_free(recipe);
    gridray_context_free(context);
    return mean_value(&steps);
}

static void compare_difficulties(void) {
    printf("\nSteps that the tests' plain search takes to find the solution: the geometric mean of "
           "%d levels.\n\n",
           SAMPLE);
    start_table("| kind | difficulty 1 | 2 | 3 | 4 | 5 | rises |");
    for (size_t kind = 0; kind < COUNT_OF(kind_names); kind++) {
        double before = 0;
        bool rises = true;
        printf("| %s |", kind_names[kind]);
        for (int32_t difficulty = 1; difficulty <= HARDEST; difficulty++) {
            double steps = plain_effort((gridray_level_kind)kind, difficulty);
            printf(" %.1f |", steps);
            rises = rises && steps > before;
            before = steps;
        }
        printf(" %s |\n", rises ? "yes" : "no");
    }
}

void bench_generate(const struct settings *settings) {
    (void)settings;
    time_packs();
    compare_difficulties();
}
