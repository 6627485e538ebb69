v_nosuch v0
