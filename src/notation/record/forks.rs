//! A tree that is listed depth first, where each node says whether it has a child and a sibling.

/// Follows such a list, and tells each node's depth.
pub struct Forks {
    next: Option<usize>,
    /// The depths at which a sibling is still to come.
    open: Vec<usize>,
}

impl Forks {
    /// For a list whose first node is so deep.
    pub fn starting_at(depth: usize) -> Forks {
        Forks { next: Some(depth), open: Vec::new() }
    }

    /// The depth of the next node, unless the tree has ended before it. A root has no sibling.
    pub fn step(&mut self, has_child: bool, has_sibling: bool) -> Option<usize> {
        let depth = self.next?;
        self.open.extend((has_sibling && depth > 0).then_some(depth));
        self.next = if has_child { Some(depth + 1) } else { self.open.pop() };
        Some(depth)
    }

    /// Whether every node that was announced has come.
    pub fn has_ended(&self) -> bool {
        self.next.is_none()
    }
}
