#include "expr/formula.h"

#include "expr/parser.h"
#include "expr/text.h"
#include "simd/fpenv.h"

const zm_term *zm_expand_formula(zm_graph *graph, const char *formula, const zm_variable *variables,
                                 const zm_reduced_axes *over) {
    zm_parser parser = {graph,
                        {.arena = &graph->arena},
                        {.next = formula},
                        .cursor = {formula, {1, 1}},
                        .is_formula = true,
                        .over = over};
    zm_status status = zm_graph_status(graph);
    for (const zm_variable *v = variables; v->name && status == ZM_OK; v++)
        status =
            zm_names_bind(&parser.names, (zm_binding){v->name, strlen(v->name), .term = v->term});
    zm_outputs outputs = {0};
    if (status == ZM_OK) {
        const zm_fpenv caller = zm_fpenv_enter();
        status = zm_parse_statements(&parser, &outputs);
        zm_fpenv_leave(caller);
    }
    return status == ZM_OK ? outputs.terms[0] : zm_graph_fail(graph, status, "%s", zm_last_error());
}
