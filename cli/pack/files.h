/* What a pack's folder holds. */
#ifndef CLI_PACK_FILES_H
#define CLI_PACK_FILES_H

#include "folder.h"
#include "job.h"
#include "json_out.h"

/* `data` is from describe_pack. */
gridray_outcome write_files(const pack_job *job, const gridray_pack *pack, pack_folder *folder,
                            const json_t *data);

#endif
