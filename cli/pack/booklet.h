/* A pack's index.html: puzzle sheets for print, and the solutions after them. No text in it comes
 * from the user. */
#ifndef CLI_PACK_SHEET_H
#define CLI_PACK_SHEET_H

#include <gridray/gridray.h>

#include <stdio.h>

void sheet_begin(FILE *sheet, gridray_level_kind kind, gridray_point size);
void sheet_add_puzzle(FILE *sheet, uint64_t number, int difficulty, const char *svg);
void sheet_begin_solutions(FILE *sheet);
void sheet_add_solution(FILE *sheet, uint64_t number, const char *svg);
void sheet_end(FILE *sheet);

#endif
