#include <zipmap/visit.h>

#include <zipmap/access.h>

#include "core/element.h"
#include "core/error.h"
#include "tensor/check.h"

static zm_status check_real(const zm_tensor *tensor) {
    if (zm_is_complex(tensor->dtype))
        return zm_fail(ZM_ERROR_DTYPE,
                       "a zm_scalar cannot hold a complex element: use an iterator, "
                       "or the views zm_tensor_real and zm_tensor_imag");
    return ZM_OK;
}

zm_status zm_tensor_visit(const zm_tensor *tensor, zm_visit_fn visit, void *context) {
    ZM_TRY(zm_check_tensor(tensor));
    ZM_TRY(check_real(tensor));
    ZM_REQUIRE(visit);
    for (zm_iterator at = zm_tensor_begin(tensor); at.element; zm_iterator_next(&at))
        visit(at.index, zm_iterator_get(&at), context);
    return ZM_OK;
}

zm_status zm_tensor_update(const zm_tensor *tensor, zm_update_fn update, void *context) {
    ZM_TRY(zm_check_writable(tensor));
    ZM_TRY(check_real(tensor));
    ZM_REQUIRE(update);
    for (zm_iterator at = zm_tensor_begin(tensor); at.element; zm_iterator_next(&at))
        zm_element_store(at.element, tensor->dtype,
                         update(at.index, zm_iterator_get(&at), context));
    return ZM_OK;
}

zm_status zm_tensor_draw(const zm_tensor *tensor, zm_draw_fn draw, zm_draw_map_fn map,
                         void *state) {
    ZM_TRY(zm_check_writable(tensor));
    ZM_REQUIRE(draw);
    for (zm_iterator at = zm_tensor_begin(tensor); at.element; zm_iterator_next(&at)) {
        const zm_scalar drawn = draw(state);
        zm_element_store(at.element, tensor->dtype, map ? map(drawn, state) : drawn);
    }
    return ZM_OK;
}
