by_station = 60 * clean.groupby("station")["km"].sum() / clean.groupby("station")["minutes"].sum()
