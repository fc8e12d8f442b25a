#include "expr/names.h"

#include <string.h>

/// The name's slot, or the empty one where it would go.
static zm_binding *slot_for(const zm_names *names, const char *name, size_t length) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325); // FNV-1a
    for (size_t k = 0; k < length; k++)
        hash = (hash ^ (unsigned char)name[k]) * UINT64_C(0x100000001B3);
    for (hash ^= hash >> 32;; hash++) {
        zm_binding *slot = &names->slots[hash & (names->capacity - 1)];
        if (!slot->name || (slot->length == length && memcmp(slot->name, name, length) == 0))
            return slot;
    }
}

const zm_binding *zm_names_find(const zm_names *names, const char *name, size_t length) {
    const zm_binding *slot = names->count > 0 ? slot_for(names, name, length) : NULL;
    return slot && slot->name ? slot : NULL;
}

static zm_status grow(zm_names *names) {
    zm_names larger = *names;
    larger.capacity = names->capacity ? 2 * names->capacity : 16;
    larger.slots = ZM_NEW(names->arena, zm_binding, larger.capacity);
    if (!larger.slots)
        return zm_out_of_memory();
    for (size_t k = 0; k < names->capacity; k++)
        if (names->slots[k].name)
            *slot_for(&larger, names->slots[k].name, names->slots[k].length) = names->slots[k];
    *names = larger;
    return ZM_OK;
}

zm_status zm_names_bind(zm_names *names, zm_binding binding) {
    if (2 * names->count >= names->capacity)
        ZM_TRY(grow(names));
    zm_binding *slot = slot_for(names, binding.name, binding.length);
    names->count += slot->name == NULL;
    *slot = binding;
    return ZM_OK;
}
