def against(target, holds):
    return f"[target: {target}; {'met' if holds else 'MISSED'}]"
