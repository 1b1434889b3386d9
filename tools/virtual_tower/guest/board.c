// SPDX-License-Identifier: MIT
/*
 * What the tower needs of a Pi Zero 2 W, and the parts on its header, for a PC's kernel.
 *
 * /proc/board/keys     write "PIN US US ..." to close and open a switch for so many microseconds
 *                      in turn; read how long each really took
 * /proc/board/display  an SSD1306's 1,024 bytes; its state is among the module's parameters
 * /proc/board/servo    each change of the pulse, as "MILLISECONDS MICROSECONDS"
 */
#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/irq.h>
#include <linux/module.h>
#include <linux/pinctrl/pinconf-generic.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>
#include <linux/pwm.h>
#include <linux/seq_file.h>

static bool i2c, pwm, plugged = true, lit;
static uint contrast, lit_at, redrawn_at;
module_param(i2c, bool, 0444);	   /* whether config.txt turns the bus on */
module_param(pwm, bool, 0444);	   /* and the servo's pin */
module_param(plugged, bool, 0644); /* the display's wires */
module_param(lit, bool, 0444);
module_param(contrast, uint, 0444);
module_param(lit_at, uint, 0444);     /* milliseconds from boot to the first picture */
module_param(redrawn_at, uint, 0444); /* and to the second */

static uint now(void) { return ktime_to_ms(ktime_get()); }

/* Keys. A line reads high only if its pull-up was asked for. */

#define LINES 54
static bool grounded[LINES], pulled_up[LINES], unmasked[LINES];
static uint edges[LINES];
static char timings[128];

static int line_get(struct gpio_chip *chip, uint n) { return pulled_up[n] && !grounded[n]; }
static int line_input(struct gpio_chip *chip, uint n) { return 0; }
static int line_direction(struct gpio_chip *chip, uint n) { return GPIO_LINE_DIRECTION_IN; }
static void line_mask(struct irq_data *irq) { unmasked[irq->hwirq] = false; }
static void line_unmask(struct irq_data *irq) { unmasked[irq->hwirq] = true; }
static int line_edges(struct irq_data *irq, uint type) { edges[irq->hwirq] = type; return 0; }

static int line_config(struct gpio_chip *chip, uint n, ulong config)
{
	enum pin_config_param what = pinconf_to_config_param(config);

	if (what != PIN_CONFIG_BIAS_PULL_UP && what != PIN_CONFIG_BIAS_PULL_DOWN &&
	    what != PIN_CONFIG_BIAS_DISABLE)
		return -ENOTSUPP;
	pulled_up[n] = what == PIN_CONFIG_BIAS_PULL_UP;
	return 0;
}

static const struct irq_chip interrupts = {
	.name = "board", .flags = IRQCHIP_IMMUTABLE, GPIOCHIP_IRQ_RESOURCE_HELPERS,
	.irq_mask = line_mask, .irq_unmask = line_unmask, .irq_set_type = line_edges,
};

static struct gpio_chip header = {
	.label = "pinctrl-bcm2835", .owner = THIS_MODULE, .base = -1, .ngpio = LINES,
	.get = line_get, .set_config = line_config,
	.direction_input = line_input, .get_direction = line_direction,
	.irq = { .chip = (struct irq_chip *)&interrupts, .handler = handle_simple_irq },
};

static int work_switch(char *text)
{
	uint n, micros, used, length = 0;

	if (sscanf(text, "%u%n", &n, &used) != 1 || n >= LINES)
		return -EINVAL;
	while (sscanf(text += used, "%u%n", &micros, &used) == 1) {
		ktime_t began = ktime_get();

		grounded[n] = !grounded[n];
		if (unmasked[n] && edges[n] & (grounded[n] ? IRQ_TYPE_EDGE_FALLING : IRQ_TYPE_EDGE_RISING))
			generic_handle_domain_irq_safe(header.irq.domain, n);
		usleep_range(micros, micros + 1);
		length += scnprintf(timings + length, sizeof(timings) - length, "%lld ",
				    ktime_us_delta(ktime_get(), began));
	}
	return 0;
}

static ssize_t keys_store(struct file *file, const char __user *from, size_t size, loff_t *at)
{
	char *text = memdup_user_nul(from, size);
	int error;

	if (IS_ERR(text))
		return PTR_ERR(text);
	error = work_switch(text);
	kfree(text);
	return error ?: size;
}

static ssize_t keys_show(struct file *file, char __user *to, size_t size, loff_t *at)
{
	return simple_read_from_buffer(to, size, at, timings, strlen(timings));
}

static const struct proc_ops keys_file = { .proc_read = keys_show, .proc_write = keys_store };

/* The servo. */

#define CHANGES 16384
static struct { uint at, micros; } pulses[CHANGES];
static uint changes;

static int servo_apply(struct pwm_chip *chip, struct pwm_device *line, const struct pwm_state *to)
{
	if (line->hwpwm == 0 && changes < CHANGES) {
		pulses[changes].at = now();
		pulses[changes++].micros = to->enabled ? to->duty_cycle / 1000 : 0;
	}
	return 0;
}

static const struct pwm_ops servo = { .apply = servo_apply };

static int servo_show(struct seq_file *file, void *unused)
{
	for (uint n = 0; n < changes; n++)
		seq_printf(file, "%u %u\n", pulses[n].at, pulses[n].micros);
	return 0;
}

static int add_servo(void)
{
	struct platform_device *device = platform_device_register_simple("3f20c000.pwm", -1, NULL, 0);
	struct pwm_chip *chip = IS_ERR(device) ? ERR_CAST(device) : pwmchip_alloc(&device->dev, 2, 0);

	if (IS_ERR(chip))
		return PTR_ERR(chip);
	chip->ops = &servo;
	return pwmchip_add(chip);
}

/* The display, in horizontal addressing. */

static u8 memory[8][128], column, page, columns[2] = { 0, 127 }, pages[2] = { 0, 7 };

static int arguments(u8 command)
{
	switch (command) {
	case 0x21: case 0x22:
		return 2;
	case 0x20: case 0x81: case 0x8D: case 0xA8: case 0xD3: case 0xD5: case 0xD9 ... 0xDB:
		return 1;
	}
	return 0;
}

static void obey(u8 *command)
{
	switch (command[0]) {
	case 0x21: column = columns[0] = command[1] % 128; columns[1] = command[2] % 128; break;
	case 0x22: page = pages[0] = command[1] % 8; pages[1] = command[2] % 8; break;
	case 0x81: contrast = command[1]; break;
	case 0xAE: lit = false; break;
	case 0xAF: lit = true; lit_at = lit_at ?: now(); break;
	}
}

static void store(u8 byte)
{
	if (lit_at && memory[page][column] != byte)
		redrawn_at = redrawn_at ?: now();
	memory[page][column] = byte;
	if (column++ >= columns[1]) {
		column = columns[0];
		page = page < pages[1] ? page + 1 : pages[0];
	}
}

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	if (!plugged) {
		lit = false;
		memset(memory, 0xA5, sizeof(memory));
	}
	for (struct i2c_msg *m = messages; m < messages + count; m++) {
		if (!plugged || m->addr != 0x3C)
			return -EREMOTEIO;
		if (m->flags & I2C_M_RD)
			memset(m->buf, lit ? 0x03 : 0x43, m->len);
		else if (m->len && m->buf[0] == 0x40)
			for (int n = 1; n < m->len; n++)
				store(m->buf[n]);
		else
			for (int n = 1; n < m->len && n + arguments(m->buf[n]) < m->len;
			     n += 1 + arguments(m->buf[n]))
				obey(m->buf + n);
	}
	return count;
}

static u32 abilities(struct i2c_adapter *bus) { return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; }
static const struct i2c_algorithm wires = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .owner = THIS_MODULE, .algo = &wires, .nr = 1, .name = "board" };

static int display_show(struct seq_file *file, void *unused)
{
	return seq_write(file, memory, sizeof(memory));
}

/* gpiozero learns the board from the device tree, which a PC lacks. */
static int revision_show(struct seq_file *file, void *unused)
{
	return seq_write(file, "\x00\x90\x21\x20", 4);
}

static int __init board_init(void)
{
	struct proc_dir_entry *folder = proc_mkdir("board", NULL);
	struct proc_dir_entry *system = proc_mkdir("system", proc_mkdir("device-tree", NULL));

	proc_create_single("linux,revision", 0444, system, revision_show);
	proc_create("keys", 0600, folder, &keys_file);
	proc_create_single("display", 0444, folder, display_show);
	proc_create_single("servo", 0444, folder, servo_show);
	return gpiochip_add_data(&header, NULL) ?: (pwm ? add_servo() : 0) ?:
	       (i2c ? i2c_add_numbered_adapter(&bus) : 0);
}
module_init(board_init);

MODULE_DESCRIPTION("A Pi's header with Towerkeeper's parts on it");
MODULE_LICENSE("Dual MIT/GPL");
