// The type rules.
#ifndef ORACLE_TYPING_H
#define ORACLE_TYPING_H

#include "formula.h"

/// Sets a map's dtype, operand dtype and weakness from its op and operands.
verdict type_map(term *map, const term *const *operands);

/// The same for the forms.
verdict type_view(term *added, const term *const *operands);
verdict type_join(term *added, const term *const *operands);
verdict type_diff(term *added, const term *const *operands);
verdict type_pad(term *added, const term *const *operands);
verdict type_arange(term *added, const term *const *operands);
verdict type_length(term *added, const term *const *operands);
verdict type_scan(term *added, const term *const *operands);
verdict type_groups(term *added, const term *const *operands);
verdict type_filter(term *added, const term *const *operands);

zm_dtype reduced_dtype(zm_reducer reducer, zm_dtype operand);

/// Whether `value` is a 16-bit float that has been rounded to 16 bits.
bool is_stored_half(const term *value);

/// Whether an operand is a literal bound of a clip that no value of its dtype can reach.
bool is_idle_bound(const term *map, int position, const term *operand);

#endif
