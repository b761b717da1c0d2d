/* The sections of the benchmark. Each prints its own Markdown tables. */
#ifndef BENCH_SECTIONS_H
#define BENCH_SECTIONS_H

#include "harness.h"

void bench_trace(const struct settings *settings);
void bench_best_entry(const struct settings *settings);
void bench_ball(const struct settings *settings);
void bench_levels(const struct settings *settings);
void bench_drafts(const struct settings *settings);
void bench_cards(const struct settings *settings);
void bench_generate(const struct settings *settings);
void bench_steps(const struct settings *settings);
void bench_octile(const struct settings *settings);
void bench_prepared(const struct settings *settings);
void bench_saved_tables(const struct settings *settings);
void bench_any_angle(const struct settings *settings);
void bench_four(const struct settings *settings);
void bench_terrain(const struct settings *settings);
void bench_fleet(const struct settings *settings);
void bench_improve(const struct settings *settings);
void bench_features(const struct settings *settings);
void bench_matrix(const struct settings *settings);
void bench_colony(const struct settings *settings);
void bench_threads(const struct settings *settings);
void bench_living(const struct settings *settings);
void bench_onestep(const struct settings *settings);
void bench_growth(const struct settings *settings);

#endif
