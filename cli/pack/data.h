/* A pack as JSON: what pack.json holds, and --json prints. */
#ifndef CLI_PACK_DATA_H
#define CLI_PACK_DATA_H

#include "job.h"
#include "json_out.h"

/* Sets `*data`, which the caller releases whatever the outcome. */
gridray_outcome describe_pack(const pack_job *job, const gridray_pack *pack, json_t **data);

/* A board of the pack's own text; NULL after reporting an error. */
gridray_board *board_of_text(session *s, const char *text);

#endif
