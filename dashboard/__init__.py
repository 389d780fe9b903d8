"""The Dash app: Scene → core → Drawing → stage. It holds no mathematics."""
