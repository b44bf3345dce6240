"""The zeta function of a curve: what is known of L(T), the plans to learn more, and their proof."""
