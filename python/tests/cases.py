"""NumPy functions of x and y, of shape (6, 8); v, of 8; and i, 6 integers from 0 to 5."""

ELEMENTWISE = """
x * y + v
np.where(x > 0, x, 0.01 * x)
np.where(x > y, 1, 0.5)
np.select([x > 1, x < -1], [y, 2], -y)
0.5 * x * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x**3)))
x + i[:, None]
np.clip(x, -1, 1), x.clip(0, None), np.clip(i, 1, 2.5), np.clip(x, v, 9)
x.astype(np.int16), i.astype("f4") / 3, (x > 0).astype(float)
np.round(x, 1), x.round(), np.around(i)
np.nan_to_num(np.log(x), nan=-1.0)
divmod(x, 2)
np.zeros_like(x), np.ones_like(x, dtype=bool), np.full_like(i, 7), np.zeros_like(x, shape=3)
x * np.arange(8) + [1, 2, 3, 4, 5, 6, 7, 8]
x * np.float32(2) + np.int8(3) + np.inf * (y > 100)
np.add(i, i, dtype="f4")
x.real + x.imag + x.conj() + np.angle(x), np.angle(x > 0)
x, x + 1, v
x / len(x) + x.size + x.shape[1] + x.ndim
z = x * 2; z += y; z -= z.mean(); np.maximum(z, 0, out=z); z
z = x.copy(); z[z < 0] = 0; z[i > 2] = 5; z
np.isclose(x, x + 1e-5 * y), np.isclose(i, 3), np.isclose(np.log(x), np.log(x), equal_nan=True)
np.polyval([1, -2, 3], x), np.polyval(np.float32([0.5, 2]), i)
np.tril(x), np.triu(x, 2), np.tril(v)
x.astype("f8", casting="safe"), x.copy(order="C") * x.itemsize
x[:, None, :] - y.reshape(6, 2, 4).sum(axis=2)[..., None]
""".strip().splitlines()

REDUCTIONS = """
x.sum(), x.sum(0), np.sum(x, axis=-1, keepdims=True), x.sum(axis=(0, 1)), x.sum(axis=())
x.prod(1), x.min(), np.amax(x, 0), (x > 1).any(1), np.all(x < 1, axis=0)
x.argmax(), x.argmin(0), np.argmax(x > 0, axis=1, keepdims=True), (x > 0).argmin()
x.mean(), x.mean(1), i.mean(), i.sum(dtype="f4"), i.sum(dtype="i1")
x.var(), x.std(0), np.var(x, axis=1, ddof=1), i.std()
z = np.log(x + 1); np.nansum(z), np.nanmean(z, 0), np.nanmin(z, 1), np.nanmax(z), np.nanstd(z, 1)
z = np.log(x); z.argmax(), z.argmin(1), z.max(0), np.nanvar(z, 0, ddof=1)
np.count_nonzero(x > 0, axis=1)
x / x.sum(axis=1, dtype=float)[:, None]
e = np.exp(x - x.max(axis=-1, keepdims=True)); e / e.sum(axis=-1, keepdims=True)
(x - x.mean(0)) / np.sqrt(x.var(0) + 1e-5) * v
v.sum(0) + x, x.sum().sum()
np.add.reduce(x), np.maximum.reduce(x, axis=1), np.linalg.norm(x, axis=1), np.linalg.norm(x)
np.dot(v, v), np.dot(x, v), np.dot(x, 2), np.dot(x > 0, v > 0), np.ptp(x, axis=0), np.ptp(y)
np.average(x), np.average(x, 0, i), np.average(x, weights=y * y), np.average(x, 1, v * v)
np.bincount(i, minlength=7), np.bincount(i, y.max(1), 6) / 2
t = x.max(); u = t; u += 1; t, u
""".strip().splitlines()

# These move whole chunks at most.
LAYOUTS = """
x.T, x.transpose(1, 0) + v[:, None], np.swapaxes(x, 0, 1), np.moveaxis(x[None], 0, -1)
np.outer(v, i), np.outer([1, 2], v)
v[:, None] * v, (x * v).T[:, :, None] + x
np.expand_dims(x, 1).squeeze(), x.reshape(6, 1, 8), x[..., None, :], x[:]
np.broadcast_to(v, (3, 8)), np.broadcast_to(v, x.shape) + x
np.stack([x, y], axis=-1), np.stack((v, np.arange(8)))
""".strip().splitlines()

# Each of these mixes positions along the last axis alone.
ALONG_ROWS = """
x[:, 1:] - x[:, :-1], x[:, ::-3], x[:, 0], x[..., -1, None], x[:, 5:2]
np.roll(x, 3, axis=1), np.flip(x, 1), np.diff(x), np.diff(x, 2, prepend=0, append=y)
np.concatenate([x, i[:, None], y], axis=1), np.hstack([x, y])
np.pad(x, ((0, 0), (2, 1))), np.pad(x, ((0, 0), (1, 3)), mode="reflect")
windows(x, 3, axis=1).max(axis=-1)
a, b = np.split(x, 2, axis=1); a * b, np.split(x, [1, -2], axis=1)
np.cumsum(x, 1), (x / 4).cumprod(axis=-1), np.maximum.accumulate(x, 1), np.cumsum(x > 0, 1, "i2")
np.cross(x[:, :3], y[:, 5:]), np.cross(x[:, :3], [0, 0, 1]), np.fliplr(x), np.append(x, y, 1)
np.repeat(x, 2, axis=1), np.tile(x, 3), np.column_stack([x, i])
x.reshape(6, 2, -1).sum(axis=2)
z = x.copy(); z[:, 1:-1] += y[:, 2:]; z[:, 0] = 0; z
""".strip().splitlines()

ANYWHERE = """
x[1:-1, ::2], x[-1], x[2, 3], x[::-1, None, 1], x[:0].sum()
x.ravel(), x.flatten(), x.reshape(-1, 3), np.reshape(x, (2, 2, 12))
np.roll(x, 5), np.roll(x, (1, -2), (0, 1)), np.flip(x), np.diff(x > 0, axis=0)
np.vstack([x, v]), np.concatenate((x, v), axis=None)
np.pad(x, 1, constant_values=7), np.pad(x, (1, 2), "edge"), np.pad(v, 9, mode="wrap")
np.pad(x, 1, constant_values=((1, 2), (3, 4))), np.pad(v, 1, constant_values=v.max())
windows(x, (2, 3))
x.cumsum(), np.minimum.accumulate(x), np.flipud(x), np.append(v, 1), x.reshape(-1, order="C")
np.repeat(x, 2), x.T.repeat(3, 0), np.tile(v, (2, 2)), np.tile(x, (2, 1, 2))
z = np.zeros_like(x); np.add.at(z, i, y); np.maximum.at(z, i - 6, 0); z
sum(x), [row * k for k, row in enumerate(y)]
z = np.zeros_like(x); z[1:-1, 1:-1] = x[2:, 1:-1] + x[:-2, 1:-1]; z[0] = v; z
z = x * 1; row = z[0]; z += 1; row *= 2; z, row
{"mean": x.mean(), "rest": [y, (v, None, 3)]}
""".strip().splitlines()

# The indices are in range.
GATHERS = """
x[i], x[:, i - 6], v[i[:, None] + i % 2], x[[2, 0]], x[np.arange(6) > 3], x[x.argmax() % 6]
x[i, i], x[i[:, None], [1, 2]], x[1:, None, i], x[i, 0], x[i, ..., i], x[None, i, None, i]
z = x.reshape(6, 2, 4); z[i, :, i % 4], z[0, :, i % 4], z[:, i % 2, i % 4], z[:, 0, ..., i % 4]
np.take(x, i), x.take(i, axis=1), np.take(v, i * 3, mode="clip"), np.take(v, i - 20, mode="wrap")
np.take_along_axis(y, x.argmax(axis=1, keepdims=True), 1), np.take_along_axis(v, i, None)
np.take_along_axis(np.arange(10.0), i, 0)
""".strip().splitlines()

COMPLEX = """
z = x + 1j * y; z * z.conj() / (2 - 1j), abs(z), np.angle(z), z.real - z.imag, z**2, z == 1j
z = x + 1j * y; z.sum(0), z.mean(), z.var(1), z.std(), np.linalg.norm(z, axis=0), z.prod(0)
z = x.astype("c8"); np.where(x > 0, z, 2j), np.zeros_like(z), np.round(z * 1.5j, 1), z * y
z = np.exp(1j * x); np.nan_to_num(np.where(y > 0, z, np.nan), nan=2), np.stack([z, y])
z = np.exp(1j * x); z.T * np.complex64(1 - 2j)
""".strip().splitlines()
