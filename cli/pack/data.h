/* A pack as JSON: what pack.json holds, and --json prints. */
#ifndef CLI_PACK_DATA_H
#define CLI_PACK_DATA_H

#include "job.h"
#include "json_out.h"

json_t *describe_pack(const pack_job *job, const gridray_pack *pack);

/* What the level's file holds. */
level_text text_of_level(const pack_job *job, const gridray_pack *pack, size_t index);

#endif
