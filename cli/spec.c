#include "spec.h"
#include "session_options.h"

const option_spec *command_option(const command_spec *command, size_t index) {
    for (size_t i = 0; i <= MOST_TABLES; i++) {
        const option_spec *spec = i < MOST_TABLES ? command->tables[i] : help_options;
        for (; spec && spec->name; spec++)
            if (index-- == 0)
                return spec;
    }
    return NULL;
}
