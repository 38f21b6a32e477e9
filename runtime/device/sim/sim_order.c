#include "sim_order.h"

#define NONE UINT32_MAX

// Nodes are statements, and one more that stands for leaving the function.
typedef struct {
  uint32_t *edges;
  uint32_t edge_count;
  uint32_t entered, left; // The times of the search, or 0 if it never came.
} Node;

typedef struct {
  Node *nodes;
  uint32_t *order; // The nodes that the search reached, in postorder.
  uint32_t count;
} Graph;

typedef struct {
  SimArena arena;
  SimStatement *statements;
  uint32_t exit;
  Graph forward, backward;
  uint32_t *loop; // The header of the nearest loop around a node, or NONE.
  uint32_t *size; // The positions that a node needs, with its loop if any.
  uint32_t *post_dominator;
} Flow;

static uint32_t *new_array(Flow *flow, uint32_t fill) {
  size_t count = (size_t)flow->exit + 1;
  uint32_t *array = sim_allocate(&flow->arena, count * sizeof *array);
  for (size_t i = 0; i < count; i++)
    array[i] = fill;
  return array;
}

static void add_edge(Flow *flow, uint32_t from, uint32_t to) {
  Node *source = &flow->forward.nodes[from];
  Node *target = &flow->backward.nodes[to];
  SIM_APPEND(&flow->arena, uint32_t, source->edges, source->edge_count, to);
  SIM_APPEND(&flow->arena, uint32_t, target->edges, target->edge_count, from);
}

static void build_graphs(Flow *flow) {
  size_t size = ((size_t)flow->exit + 1) * sizeof(Node);
  flow->forward.nodes = sim_allocate(&flow->arena, size);
  flow->backward.nodes = sim_allocate(&flow->arena, size);
  for (uint32_t i = 0; i < flow->exit; i++) {
    const SimStatement *statement = &flow->statements[i];
    SimAction action = statement->form->action;
    for (uint32_t j = 0; j < statement->target_count; j++)
      add_edge(flow, i, statement->targets[j]);
    if (action == SIM_RETURN)
      add_edge(flow, i, flow->exit);
    if (statement->guard || !(action == SIM_BRANCH || action == SIM_RETURN ||
                              action == SIM_EXIT || action == SIM_TRAP))
      add_edge(flow, i, i + 1);
  }
}

static void search(Flow *flow, Graph *graph, uint32_t root) {
  uint32_t *stack = new_array(flow, root);
  uint32_t *followed = new_array(flow, 0);
  uint32_t time = 0;
  graph->order = new_array(flow, 0);
  graph->nodes[root].entered = ++time;
  for (uint32_t depth = 1; depth;) {
    uint32_t top = stack[depth - 1];
    Node *node = &graph->nodes[top];
    if (followed[top] == node->edge_count) {
      node->left = ++time;
      graph->order[graph->count++] = top;
      depth--;
      continue;
    }
    uint32_t next = node->edges[followed[top]++];
    if (!graph->nodes[next].entered) {
      graph->nodes[next].entered = ++time;
      stack[depth++] = next;
    }
  }
}

static bool descends(const Flow *flow, uint32_t node, uint32_t ancestor) {
  const Node *nodes = flow->forward.nodes;
  return nodes[node].entered >= nodes[ancestor].entered &&
         nodes[node].left <= nodes[ancestor].left;
}

static uint32_t outermost(uint32_t *merged, uint32_t node) {
  while (merged[node] != NONE) {
    if (merged[merged[node]] != NONE)
      merged[node] = merged[merged[node]];
    node = merged[node];
  }
  return node;
}

// A loop is what reaches its header again among the header's descendants.
// Inner loops come first in postorder, and then count as single nodes.
static void find_loops(Flow *flow) {
  uint32_t *merged = new_array(flow, NONE);
  uint32_t *work = new_array(flow, 0);
  flow->loop = new_array(flow, NONE);
  flow->size = new_array(flow, 2);
  for (uint32_t i = 0; i < flow->forward.count; i++) {
    uint32_t header = work[0] = flow->forward.order[i];
    for (uint32_t count = 1; count;) {
      const Node *node = &flow->backward.nodes[work[--count]];
      for (uint32_t j = 0; j < node->edge_count; j++) {
        uint32_t member = outermost(merged, node->edges[j]);
        if (member == header || !descends(flow, member, header))
          continue;
        merged[member] = flow->loop[member] = header;
        flow->size[header] += flow->size[member];
        work[count++] = member;
      }
    }
  }
}

static void assign_positions(Flow *flow) {
  uint32_t *cursors = new_array(flow, 0);
  uint32_t top_cursor = 0;
  for (uint32_t i = flow->forward.count; i-- > 0;) {
    uint32_t node = flow->forward.order[i];
    if (node == flow->exit)
      continue;
    uint32_t *cursor =
        flow->loop[node] == NONE ? &top_cursor : &cursors[flow->loop[node]];
    flow->statements[node].rank = *cursor;
    cursors[node] = *cursor + 1;
    *cursor += flow->size[node];
    flow->statements[node].repeat_rank = *cursor - 1;
  }
}

// The nearest common ancestor in a tree where `height` grows towards the root.
static uint32_t meet(const uint32_t *parent, const uint32_t *height, uint32_t a,
                     uint32_t b) {
  if (a == NONE)
    return b;
  while (a != b) {
    if (height[a] < height[b])
      a = parent[a];
    else
      b = parent[b];
  }
  return a;
}

// By iteration, after Cooper, Harvey and Kennedy.
static void find_post_dominators(Flow *flow) {
  uint32_t *parent = flow->post_dominator = new_array(flow, NONE);
  uint32_t *height = new_array(flow, 0);
  for (uint32_t i = 0; i < flow->backward.count; i++)
    height[flow->backward.order[i]] = i;
  parent[flow->exit] = flow->exit;
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t i = flow->backward.count - 1; i-- > 0;) {
      uint32_t index = flow->backward.order[i];
      const Node *node = &flow->forward.nodes[index];
      uint32_t common = NONE;
      for (uint32_t j = 0; j < node->edge_count; j++)
        if (parent[node->edges[j]] != NONE)
          common = meet(parent, height, common, node->edges[j]);
      changed |= parent[index] != common;
      parent[index] = common;
    }
  }
}

// Whether only a `break` leads to `node`: it is outside the loop, but comes
// before the place where all the ways out of the loop meet.
static bool starts_break(const Flow *flow, uint32_t node) {
  const Node *before = &flow->backward.nodes[node];
  if (before->edge_count != 1)
    return false;
  uint32_t branch = before->edges[0];
  uint32_t header = flow->size[branch] > 2 ? branch : flow->loop[branch];
  uint32_t join = flow->post_dominator[branch];
  if (header == NONE || join == NONE || join == node || join == flow->exit)
    return false;
  const SimStatement *statements = flow->statements;
  return (uint32_t)statements[node].rank >
             (uint32_t)statements[header].repeat_rank &&
         (statements[join].form->action != SIM_RETURN ||
          statements[join].guard);
}

// Lanes that break out of a loop do not wait for the others until the join.
// The high half of a rank falls with each such path that a statement is in.
static void hurry_breaks(Flow *flow) {
  uint32_t outside = flow->exit;
  uint32_t *path = new_array(flow, NONE);
  uint32_t *outer = new_array(flow, outside);
  uint32_t *height = new_array(flow, UINT32_MAX);
  for (uint32_t i = flow->forward.count; i-- > 0;) {
    uint32_t node = flow->forward.order[i];
    if (node == flow->exit)
      continue;
    const Node *before = &flow->backward.nodes[node];
    uint32_t common = node == 0 ? outside : NONE;
    for (uint32_t j = 0; j < before->edge_count; j++)
      if (path[before->edges[j]] != NONE)
        common = meet(outer, height, common, path[before->edges[j]]);
    path[node] = common;
    if (starts_break(flow, node)) {
      path[node] = node;
      outer[node] = common;
      height[node] = height[common] - 1;
    }
    flow->statements[node].rank |= (uint64_t)height[path[node]] << 32;
    flow->statements[node].repeat_rank |= (uint64_t)height[path[node]] << 32;
  }
}

void sim_order_function(SimFunction *function) {
  Flow flow = {.statements = function->statements,
               .exit = function->statement_count};
  build_graphs(&flow);
  search(&flow, &flow.forward, 0);
  search(&flow, &flow.backward, flow.exit);
  find_loops(&flow);
  assign_positions(&flow);
  find_post_dominators(&flow);
  hurry_breaks(&flow);
  sim_arena_free(&flow.arena);
}
